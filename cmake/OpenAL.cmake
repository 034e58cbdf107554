# OpenAL Soft, for the mixer's benchmark and the example that plays cues.
find_package(OpenAL CONFIG QUIET HINTS ${THUD_CACHE_DIR}/openal)
thud_optional("OpenAL Soft" OpenAL_FOUND)

# conda-forge's build needs the newer C++ library that comes with it.
if(OpenAL_FOUND AND EXISTS ${OpenAL_DIR}/../../libstdc++.so.6)
  cmake_path(SET its_runtime NORMALIZE ${OpenAL_DIR}/../../libstdc++.so.6)
  target_link_libraries(OpenAL::OpenAL INTERFACE ${its_runtime})
endif()
