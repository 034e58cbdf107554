// Wording for messages about names.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace thud::bank {

// Finds the candidate that a name is most likely a misspelling of. It never allocates, so an update may use
// it.
class NearestName {
 public:
  explicit NearestName(std::string_view name);

  void consider(std::string_view candidate);

  // Returns "" if no candidate was near. It views the candidate's own text.
  std::string_view best() const { return best_; }

 private:
  static constexpr std::size_t kLongestCompared = 64;

  // The first letters of a text, in lower case.
  struct Letters {
    explicit Letters(std::string_view text);
    std::u32string_view view() const { return {letters.data(), size}; }

    std::array<char32_t, kLongestCompared> letters{};
    std::size_t size = 0;
  };

  static std::size_t edits_between(std::u32string_view a, std::u32string_view b);

  Letters name_;
  std::size_t fewest_edits_;
  std::string_view best_;
};

// In double quotes, and cut short if it is very long.
std::string in_quotes(std::string_view name);

// The known name that `name` is most likely a misspelling of, or "".
std::string_view likely_meant(std::string_view name, const std::vector<std::string_view>& known);

// `did you mean "x"?` if one is near, and else a list to choose from.
std::string suggestion(std::string_view name, const std::vector<std::string_view>& known);

}  // namespace thud::bank
