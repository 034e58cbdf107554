# Adds sources that include dsp/dispatch.hpp. One that includes itself for each target must stand alone.
function(thud_add_kernels)
  target_sources(thud_objects PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY thud_objects PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC on Windows spills AVX registers with aligned moves to a stack that it has not aligned (bug 54412).
    set_source_files_properties(${ARGN} TARGET_DIRECTORY thud_objects PROPERTIES
      COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
  endif()
endfunction()

thud_add_kernels(mix.cpp resample.cpp resonators.cpp target.cpp)
thud_add_sources(sinc_filters.cpp)
