# For scripts/get-cross-libraries. libsndfile reads MP3 only if it also finds LAME, which has no CMake build.
cmake_minimum_required(VERSION 3.25)
project(lame LANGUAGES C)

file(GLOB sources ${LAME_SOURCE_DIR}/libmp3lame/*.c)
add_library(mp3lame STATIC ${sources})
target_include_directories(mp3lame PRIVATE ${LAME_SOURCE_DIR}/include)
target_compile_definitions(mp3lame PRIVATE
  STDC_HEADERS HAVE_STDINT_H HAVE_LIMITS_H HAVE_ERRNO_H ieee754_float32_t=float)
install(TARGETS mp3lame)
install(FILES ${LAME_SOURCE_DIR}/include/lame.h DESTINATION include/lame)
