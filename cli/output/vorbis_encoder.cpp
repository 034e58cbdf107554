#include "output/vorbis_encoder.hpp"

#include <algorithm>

#include "output/sound_file.hpp"

namespace thud::cli {
namespace {

// libvorbis takes room on the stack for all that it is given at once.
constexpr sf_count_t kEncodedAtOnce = 4096;

// An Ogg file is written from start to end, so its place is always its length.
SF_VIRTUAL_IO appending_to_a_string() {
  constexpr auto length = [](void* bytes) {
    return static_cast<sf_count_t>(static_cast<std::string*>(bytes)->size());
  };
  return {
      .get_filelen = length,
      .seek = [](sf_count_t /*offset*/, int /*whence*/,
                 void* bytes) { return static_cast<sf_count_t>(static_cast<std::string*>(bytes)->size()); },
      .read = [](void* /*data*/, sf_count_t /*count*/, void* /*bytes*/) { return sf_count_t{0}; },
      .write =
          [](const void* data, sf_count_t count, void* bytes) {
            static_cast<std::string*>(bytes)->append(static_cast<const char*>(data),
                                                     static_cast<std::size_t>(count));
            return count;
          },
      .tell = length};
}

}  // namespace

std::string encode_ogg_vorbis(const thud_audio& audio, unsigned quality) {
  std::string bytes;
  SF_VIRTUAL_IO io = appending_to_a_string();
  SF_INFO info{.samplerate = static_cast<int>(audio.sample_rate),
               .channels = static_cast<int>(audio.channels),
               .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
  SoundFile file(sf_open_virtual(&io, SFM_WRITE, &info, &bytes));
  if (!file) return "";
  double share = quality / 10.0;
  sf_command(file.get(), SFC_SET_VBR_ENCODING_QUALITY, &share, sizeof share);
  for (sf_count_t done = 0; done < audio.frames; done += kEncodedAtOnce) {
    const sf_count_t count = std::min(kEncodedAtOnce, audio.frames - done);
    if (sf_writef_float(file.get(), audio.samples + done * audio.channels, count) != count) return "";
  }
  file.reset();  // the last packets come only now
  return bytes;
}

}  // namespace thud::cli
