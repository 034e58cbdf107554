#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace thud::cli {

// A name from a bank as part of a file's name, without the characters that some system refuses there.
inline std::string file_name_part(std::string name) {
  constexpr std::string_view kRefused = R"(/\:*?"<>|.)";
  std::ranges::replace_if(
      name,
      [&](char c) {
        return static_cast<unsigned char>(c) < ' ' || kRefused.find(c) != std::string_view::npos;
      },
      '_');
  return name;
}

}  // namespace thud::cli
