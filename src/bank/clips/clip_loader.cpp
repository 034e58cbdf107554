#include "bank/clips/clip_loader.hpp"

#include <algorithm>
#include <new>

#include "bank/parse/spelling.hpp"

namespace thud::bank {

ClipLoader::ClipLoader(const thud_bank_source& source, Bank& bank, Report& report)
    : source_(source), bank_(bank), report_(report), finder_(source, report) {
  for (const Clip& clip : bank.clips) frames_left_ -= clip.pcm.frames;
}

std::vector<const Clip*> ClipLoader::clips_of(const Node& pattern, const ClipEdit& edit) {
  std::vector<const Clip*> clips = files_of(pattern);
  for (const Clip*& clip : clips) clip = apply(*clip, edit, pattern);
  if (std::ranges::count(clips, nullptr) > 0) clips.clear();
  return clips;
}

void ClipLoader::finish() {
  // Until now it was not known which stereo files some sound would play in stereo.
  std::vector<bool> plays_in_stereo(bank_.clips.size());
  for (const auto& [source, clip] : edits_) {
    if (clip->is_stereo) plays_in_stereo[source.first] = true;
  }
  for (Clip& file : bank_.clips) {
    file.is_stereo = plays_in_stereo[file.index];
    if (!file.is_stereo) file.side = std::vector<float>();
  }

  const std::size_t first_edited = bank_.clips.size();
  bank_.clips.resize(first_edited + edited_.size());
  for (Sound& sound : bank_.sounds) {
    for (const Clip*& clip : sound.clips) {
      if (clip->is_edited) clip = &bank_.clips[first_edited + clip->index];
    }
  }
  for (Clip& clip : edited_) {
    clip.index += static_cast<std::uint32_t>(first_edited);
    const std::uint32_t index = clip.index;
    bank_.clips[index] = std::move(clip);
  }
}

std::vector<const Clip*> ClipLoader::files_of(const Node& pattern) {
  if (const auto known = bank_.matches.find(pattern.text); known != bank_.matches.end()) return known->second;
  std::vector<const Clip*> files;
  for (const std::string& path : finder_.expand(pattern)) files.push_back(load(path, pattern));
  if (files.empty() || std::ranges::count(files, nullptr) > 0) return {};
  return bank_.matches[pattern.text] = files;
}

thud_reply ClipLoader::ask_for(const std::string& path) const {
  thud_reply reply{.keep_samples = source_.audio, .frames_left = frames_left_};
  if (bank_.clips.size() + edited_.size() >= kMaxClipsInBank) {
    reply.error = kPastBankLimit;
  } else if (source_.load_clip != nullptr) {
    source_.load_clip(source_.user, path.c_str(), &reply);
  } else if (!source_.audio) {
    reply.clip.emplace();
  }
  if (reply.out_of_memory) throw std::bad_alloc();
  if (!reply.clip && reply.error.empty())
    reply.error = "was not loaded; answer it in load_clip, or pack the bank again";
  return reply;
}

const Clip* ClipLoader::load(const std::string& path, const Node& pattern) {
  if (const auto known = loaded_.find(path); known != loaded_.end()) return known->second;
  std::string& problem = failed_[path];
  if (problem.empty()) {
    thud_reply reply = ask_for(path);
    if (reply.error.empty()) {
      Clip& clip = bank_.clips.emplace_back(std::move(*reply.clip));
      clip.path = path;
      clip.index = static_cast<std::uint32_t>(bank_.clips.size() - 1);
      clip.pcm.samples = clip.samples.empty() ? nullptr : clip.samples.data();
      frames_left_ -= clip.pcm.frames;
      return loaded_[path] = &clip;
    }
    problem = reply.error;
  }
  report_.error(pattern, in_quotes(path) + ' ' + problem);
  return nullptr;
}

const Clip* ClipLoader::apply(const Clip& file, const ClipEdit& edit, const Node& pattern) {
  // A file of no frames stands for one whose length nobody gave, in a bank without audio.
  if (file.pcm.frames == 0 || changes_nothing(file, edit)) return &file;
  if (const auto known = edits_.find({file.index, edit}); known != edits_.end()) return known->second;

  const std::uint64_t frames =
      std::uint64_t{span_of(file, edit).count} * (edit.stereo && file.is_stereo ? 2 : 1);
  if (frames == 0) {
    const auto milliseconds = static_cast<long>(file.pcm.seconds() * 1000);
    report_.error(pattern,
                  in_quotes(file.path) + " lasts " + std::to_string(milliseconds) +
                      R"( ms, and none of it lies between "start" and "end"; correct them, in seconds)");
    return nullptr;
  }
  if (frames > frames_left_ || bank_.clips.size() + edited_.size() >= kMaxClipsInBank) {
    report_.error(pattern, "an edited copy of " + in_quotes(file.path) + ' ' + kPastBankLimit);
    return nullptr;
  }
  frames_left_ -= frames;
  Clip& clip = edited_.emplace_back(edited(file, edit));
  clip.index = static_cast<std::uint32_t>(edited_.size() - 1);
  return edits_[{file.index, edit}] = &clip;
}

}  // namespace thud::bank
