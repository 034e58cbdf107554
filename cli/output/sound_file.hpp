#pragma once

#include <sndfile.h>

#include <filesystem>
#include <memory>

namespace thud::cli {

struct CloseSoundFile {
  void operator()(SNDFILE* file) const { sf_close(file); }
};

using SoundFile = std::unique_ptr<SNDFILE, CloseSoundFile>;

// Null on failure, when sf_strerror(nullptr) says why.
inline SoundFile create_sound_file(const std::filesystem::path& path, SF_INFO info) {
#ifdef _WIN32
  return SoundFile(sf_wchar_open(path.c_str(), SFM_WRITE, &info));
#else
  return SoundFile(sf_open(path.c_str(), SFM_WRITE, &info));
#endif
}

}  // namespace thud::cli
