# Highway's headers alone: a plug-in must not need its shared library.
find_path(THUD_HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
target_include_directories(thud SYSTEM PRIVATE ${THUD_HIGHWAY_INCLUDE_DIR})

# Adds sources that include dsp/dispatch.hpp. One that includes itself for each target must stand alone.
function(thud_add_kernels)
  target_sources(thud PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY thud PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC on Windows spills AVX registers with aligned moves to a stack that it has not aligned (bug 54412).
    set_source_files_properties(${ARGN} TARGET_DIRECTORY thud PROPERTIES
      COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
  endif()
endfunction()

thud_add_kernels(mix.cpp resample.cpp resonators.cpp target.cpp)
target_sources(thud PRIVATE sinc_filters.cpp)
