# All that the runtime needs. Only the headers are used: these projects' packages would link a shared library,
# which a plug-in must not need.

# Sets VARIABLE to the folder that holds one of HEADERS: the system's, or else SUBFOLDER of a download of COMMIT.
function(thud_find_headers variable headers name repository commit subfolder)
  find_path(${variable} NAMES ${headers} PATH_SUFFIXES ${name})
  if(NOT ${variable})
    message(STATUS "${name} is not installed, so it is fetched from ${repository}")
    include(FetchContent)
    FetchContent_Declare(thud_${name} GIT_REPOSITORY ${repository} GIT_TAG ${commit} GIT_SUBMODULES ""
      SOURCE_SUBDIR not_built)
    FetchContent_MakeAvailable(thud_${name})
    set(${variable} ${thud_${name}_SOURCE_DIR}/${subfolder} PARENT_SCOPE)
  endif()
endfunction()

thud_find_headers(THUD_HIGHWAY_INCLUDE_DIR hwy/highway.h highway
  https://github.com/google/highway.git 58746ca5b9f9444a2a3549704602ecc6239f8f41 .) # 1.0.3
thud_find_headers(THUD_TOML_INCLUDE_DIR toml++/toml.h tomlplusplus
  https://github.com/marzer/tomlplusplus.git c635f218c0aefc801d9748841930365e54fe3089 include) # 3.3.0
thud_find_headers(THUD_STB_INCLUDE_DIR "stb_vorbis.h;stb_vorbis.c" stb
  https://github.com/nothings/stb.git 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55 .) # stb_vorbis 1.22
