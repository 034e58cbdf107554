// Answers the page's requests. The page owns the edited text and its history, and sends the text with each
// request, so the server holds no edit that could be lost with it. page/server.js describes the messages.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "studio/bank_folder.hpp"
#include "studio/clip_store.hpp"
#include "studio/follower.hpp"
#include "studio/http_server.hpp"
#include "studio/stage.hpp"

namespace thud::cli {

class Studio {
 public:
  // `trace` is "" if no game is followed. Throws BadInput if the bank cannot be read as text.
  Studio(const std::filesystem::path& bank, std::string trace);

  // A request and its answer are each a line of JSON, which bytes may follow. Any thread may call it.
  Answer answer(const std::string& operation, const std::string& body);

 private:
  using Json = nlohmann::json;

  Json hello() const;
  Json poll(const Json& request);
  Json check(const Json& request);
  Json save(const Json& request);
  Json discard(const Json& request);
  Json list_recordings() const;
  Json propose(const Json& request);
  Json pack(const Json& request);
  std::string clip(const Json& request);
  std::string play(const Json& request);
  std::string follow(const Json& request);
  std::string replay(const Json& request);

  // Reads the saved bank again, and takes note if it has changed. The caller holds folder_mutex_.
  void look_at_disk();

  const std::string trace_;
  ClipStore clips_;

  std::mutex folder_mutex_;
  BankFolder folder_;
  std::optional<std::string> saved_;
  std::uint64_t saved_version_ = 1;

  std::mutex stage_mutex_;
  std::unique_ptr<Stage> stage_;

  std::mutex follower_mutex_;
  Follower follower_;
  std::uint64_t followed_version_ = 0;  // the version of the saved bank that the follower has
};

}  // namespace thud::cli
