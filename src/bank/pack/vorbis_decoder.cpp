// The only file that sees stb_vorbis. Its macros have common names, so this is left out of unity builds.
#include "bank/pack/vorbis_decoder.hpp"

#include <limits>
#include <memory>
#include <new>

// It asserts on some damaged packets, which it also handles.
#ifndef NDEBUG
#define NDEBUG
#endif
#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_INTEGER_CONVERSION

// Many games link their own stb_vorbis, and its functions have C linkage.
#define stb_vorbis_close thud_stb_vorbis_close
#define stb_vorbis_get_comment thud_stb_vorbis_get_comment
#define stb_vorbis_get_error thud_stb_vorbis_get_error
#define stb_vorbis_get_file_offset thud_stb_vorbis_get_file_offset
#define stb_vorbis_get_frame_float thud_stb_vorbis_get_frame_float
#define stb_vorbis_get_info thud_stb_vorbis_get_info
#define stb_vorbis_get_sample_offset thud_stb_vorbis_get_sample_offset
#define stb_vorbis_get_samples_float thud_stb_vorbis_get_samples_float
#define stb_vorbis_get_samples_float_interleaved thud_stb_vorbis_get_samples_float_interleaved
#define stb_vorbis_open_memory thud_stb_vorbis_open_memory
#define stb_vorbis_seek thud_stb_vorbis_seek
#define stb_vorbis_seek_frame thud_stb_vorbis_seek_frame
#define stb_vorbis_seek_start thud_stb_vorbis_seek_start
#define stb_vorbis_stream_length_in_samples thud_stb_vorbis_stream_length_in_samples
#define stb_vorbis_stream_length_in_seconds thud_stb_vorbis_stream_length_in_seconds

// Debian gives the library's one file the ending of a header.
#if __has_include(<stb_vorbis.h>)
#include <stb_vorbis.h>
#else
#include <stb_vorbis.c>
#endif

namespace thud::bank {

bool decode_ogg_vorbis(std::string_view ogg_file, std::span<float> samples) {
  if (ogg_file.size() > std::size_t{std::numeric_limits<int>::max()}) return false;
  int problem = VORBIS__no_error;
  const std::unique_ptr<stb_vorbis, decltype(&stb_vorbis_close)> decoder(
      stb_vorbis_open_memory(reinterpret_cast<const unsigned char*>(ogg_file.data()),
                             static_cast<int>(ogg_file.size()), &problem, nullptr),
      stb_vorbis_close);
  if (problem == VORBIS_outofmem) throw std::bad_alloc();
  const auto count = static_cast<int>(samples.size());
  float* channel = samples.data();
  return decoder != nullptr && stb_vorbis_get_samples_float(decoder.get(), 1, &channel, count) == count;
}

}  // namespace thud::bank
