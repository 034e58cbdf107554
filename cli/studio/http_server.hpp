// The studio's door. It listens on loopback alone, and lets in only its own page. cpp-httplib stays behind
// this header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace thud::cli {

// The most bytes that one request, and so one uploaded recording, may have.
constexpr std::size_t kMostRequestBytes = std::size_t{256} << 20;

struct Answer {
  std::string body;
  bool is_last = false;  // The server stops once it has sent this.
};

struct ServerHooks {
  // Answers a POST to api/OPERATION, on any of several threads. The message of an exception goes to the page.
  std::function<Answer(const std::string& operation, const std::string& body)> answer;

  // Is called once the server listens. Both addresses open the page, but `one_time_url` does so only once,
  // which makes it safe on a command line that other users can read.
  std::function<void(const std::string& url, const std::string& one_time_url)> started;
};

// Serves the page until an answer is the last. If the port is taken, it uses any other unless `must_use_port`
// is set. Throws BadInput if it cannot listen, or if the tool was built without cpp-httplib.
void serve_page(std::uint32_t port, bool must_use_port, const ServerHooks& hooks);

}  // namespace thud::cli
