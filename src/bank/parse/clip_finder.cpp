#include "bank/parse/clip_finder.hpp"

#include <algorithm>
#include <cmath>
#include <new>

#include "bank/parse/spelling.hpp"

namespace thud::bank {
namespace {

constexpr std::size_t kMaxPathBytes = 4096;
constexpr std::size_t kMaxClipsInBank = 65536;

std::string_view take_digits(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits;
}

bool starts_with_digit(std::string_view text) { return text.front() >= '0' && text.front() <= '9'; }

// What editors and operating systems leave beside a clip, which a wildcard is not meant to match.
bool is_clutter(std::string_view name) {
  constexpr std::array kEndings{"*.meta", "*.import", "*.asd",  "*.reapeaks", "*.pkf",     "*.sfk",
                                "*.txt",  "*.md",     "*.toml", "*.thud",     "Thumbs.db", "desktop.ini"};
  return name.starts_with('.') ||
         std::ranges::any_of(kEndings, [&](const char* end) { return matches(end, name); });
}

std::string problem_with(const thud_audio& audio) {
  if (audio.frames == 0) return "has no audio in it; export it again";
  if (audio.frames > THUD_MAX_CLIP_FRAMES) return "is longer than the limit of 33554432 frames; trim it";
  if (audio.channels == 0 || audio.channels > 64) return "must have from 1 to 64 channels; export it as mono";
  if (audio.sample_rate < 1000 || audio.sample_rate > 768000) {
    return "has a rate outside 1000 to 768000 Hz; export it at 48000";
  }
  return "";
}

}  // namespace

void take_audio(const thud_audio& audio, thud_reply& reply) {
  reply.error = problem_with(audio);
  if (reply.error.empty() && reply.keep_samples && audio.samples == nullptr) {
    reply.error = "came with no samples; give them, or load the bank without audio";
  }
  if (!reply.error.empty()) return;

  Clip& clip = reply.clip.emplace();
  clip.pcm = {.frames = audio.frames, .rate = audio.sample_rate, .loop_end = audio.frames};
  if (audio.loop_start < std::min(audio.loop_end, audio.frames)) {
    clip.pcm.loop_start = audio.loop_start;
    clip.pcm.loop_end = std::min(audio.loop_end, audio.frames);
  }
  if (!reply.keep_samples) return;

  clip.samples.resize(audio.frames);
  const float* next = audio.samples;
  for (float& sample : clip.samples) {
    for (std::uint32_t channel = 0; channel < audio.channels; ++channel) sample += *next++;
    if (!std::isfinite(sample)) reply.error = "holds a sample that is not finite; export it again";
    sample = std::clamp(sample / static_cast<float>(audio.channels), -kLargestSample, kLargestSample);
  }
}

bool naturally_before(std::string_view a, std::string_view b) {
  const bool by_bytes = a < b;
  while (!a.empty() && !b.empty()) {
    if (starts_with_digit(a) && starts_with_digit(b)) {
      const std::string_view first = take_digits(a);
      const std::string_view second = take_digits(b);
      if (first != second) return std::pair(first.size(), first) < std::pair(second.size(), second);
    } else if (const char32_t first = take_letter(a), second = take_letter(b); first != second) {
      return first < second;
    }
  }
  return a.empty() && b.empty() ? by_bytes : a.empty();
}

std::vector<const Clip*> ClipFinder::find(const Node& pattern) {
  if (const auto known = bank_.matches.find(pattern.text); known != bank_.matches.end()) return known->second;
  std::vector<const Clip*> clips;
  bool whole = true;
  for (const std::string& path : expand(pattern)) {
    clips.push_back(load(path, pattern));
    whole = whole && clips.back() != nullptr;
  }
  if (!whole || clips.empty()) return {};
  return bank_.matches[pattern.text] = clips;
}

thud_reply ClipFinder::ask(thud_path_fn hook, const std::string& path) const {
  thud_reply reply{.keep_samples = source_.audio};
  hook(source_.user, path.c_str(), &reply);
  if (reply.out_of_memory) throw std::bad_alloc();
  return reply;
}

const ClipFinder::Entries& ClipFinder::entries_of(const std::string& folder) {
  const auto [place, is_new] = folders_.try_emplace(folder);
  if (is_new) {
    place->second = ask(source_.list_folder, folder).entries;
    std::ranges::sort(place->second, naturally_before, &thud_reply::Entry::name);
  }
  return place->second;
}

std::vector<std::string> ClipFinder::expand(const Node& pattern) {
  std::string written = pattern.text;
  if (written.size() > kMaxPathBytes ||
      std::ranges::any_of(written, [](unsigned char c) { return c < ' '; })) {
    report_.error(pattern, in_quotes(written) +
                               " is too long for a path, or has a backslash that became a tab or " +
                               "a line end; use forward slashes or 'single quotes'");
    return {};
  }
  std::ranges::replace(written, '\\', '/');
  if (source_.list_folder == nullptr) return {written};

  std::vector<std::string> paths{written.starts_with('/') ? "/" : ""};
  for (std::string_view rest = written; !rest.empty() && paths.size() <= kMaxClipsInSound;) {
    const std::string_view part = rest.substr(0, rest.find('/'));
    const bool is_last = part.size() == rest.size();
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    if (part.empty() || part == ".") continue;
    std::vector<std::string> longer;
    for (const std::string& folder : paths) extend(folder, part, is_last, pattern, longer);
    paths = std::move(longer);
  }
  if (paths.size() > kMaxClipsInSound) {
    report_.error(pattern, in_quotes(written) + " matches more than the limit of 256 clips; narrow it");
    return {};
  }
  std::erase_if(paths, [](const std::string& path) { return path.empty() || path.ends_with('/'); });
  if (paths.empty()) {
    report_.error(pattern, "no file matches " + in_quotes(pattern.text) +
                               "; check its spelling, and that it is relative to the bank's folder");
  }
  return paths;
}

void ClipFinder::extend(const std::string& folder, std::string_view part, bool is_last, const Node& pattern,
                        std::vector<std::string>& paths) {
  const char* const ending = is_last ? "" : "/";
  if (part == ".." || (folder.empty() && part.ends_with(':'))) {
    paths.push_back(folder + std::string(part) + '/');
    return;
  }
  const bool wild = part.find('*') != std::string_view::npos;
  std::vector<std::string> names;
  for (const thud_reply::Entry& entry : entries_of(folder)) {
    if (entry.is_folder == is_last || !matches(part, entry.name) || (wild && is_clutter(entry.name)))
      continue;
    names.push_back(entry.name);
  }
  if (!wild && names.size() > 1) {
    if (std::ranges::find(names, part) == names.end()) {
      report_.error(pattern, in_quotes(part) + " could be " + in_quotes(names[0]) + " or " +
                                 in_quotes(names[1]) +
                                 ", which differ only in letter case; spell it as the file is");
      names.resize(1);
    } else {
      names = {std::string(part)};
    }
  }
  for (const std::string& name : names) paths.push_back(folder + name + ending);
}

const Clip* ClipFinder::load(const std::string& path, const Node& pattern) {
  if (const auto known = loaded_.find(path); known != loaded_.end()) return known->second;
  std::string& problem = failed_[path];
  if (problem.empty() && (frames_ > THUD_MAX_BANK_FRAMES || bank_.clips.size() == kMaxClipsInBank)) {
    problem = "is past the bank's limit of 65536 clips or 134217728 frames; use fewer or shorter ones";
  }
  if (problem.empty()) {
    thud_reply reply;
    if (source_.load_clip != nullptr) {
      reply = ask(source_.load_clip, path);
    } else if (!source_.audio) {
      reply.clip.emplace();
    }
    if (reply.clip && reply.error.empty()) {
      Clip& clip = bank_.clips.emplace_back(std::move(*reply.clip));
      clip.path = path;
      clip.index = static_cast<std::uint32_t>(bank_.clips.size() - 1);
      clip.pcm.samples = clip.samples.empty() ? nullptr : clip.samples.data();
      frames_ += clip.pcm.frames;
      return loaded_[path] = &clip;
    }
    problem =
        reply.error.empty() ? "was not loaded; answer it in load_clip, or pack the bank again" : reply.error;
  }
  report_.error(pattern, in_quotes(path) + ' ' + problem);
  return nullptr;
}

}  // namespace thud::bank
