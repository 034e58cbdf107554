# The runtime, compiled once for the library and the plug-ins. Each folder adds its own sources.
add_library(thud_objects OBJECT)
thud_configure_library(thud_objects)
target_include_directories(thud_objects PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(thud_objects SYSTEM PRIVATE ${THUD_HIGHWAY_INCLUDE_DIR} ${THUD_TOML_INCLUDE_DIR}
  ${THUD_STB_INCLUDE_DIR})
find_package(Threads REQUIRED)
target_link_libraries(thud_objects PUBLIC Threads::Threads)

# Fused multiply-adds would make decisions differ between processors. Kernels ask for them by name.
if(NOT MSVC)
  target_compile_options(thud_objects PRIVATE -ffp-contract=off -fno-math-errno)
endif()

# Adds sources of the calling folder. A unity build compiles each folder as one unit, so that a new file cannot
# make the private names of two other folders collide.
set_target_properties(thud_objects PROPERTIES UNITY_BUILD_MODE GROUP)
function(thud_add_sources)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  target_sources(thud_objects PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY thud_objects PROPERTIES UNITY_GROUP ${folder})
endfunction()

foreach(folder bank surface footstep contact voice dsp synth mixer command engine api)
  add_subdirectory(${folder})
endforeach()

# thud_add_runtime(TARGET [STATIC|SHARED])
function(thud_add_runtime target)
  find_package(Threads REQUIRED)
  add_library(${target} ${ARGN} $<TARGET_OBJECTS:thud_objects>)
  target_link_libraries(${target} PRIVATE Threads::Threads)
  thud_publish(${target} bank.h contacts.h cues.h engine.h mixer.h mixing.h sounds.h stats.h surfaces.h types.h walkers.h world.h)
endfunction()

thud_add_runtime(thud)
add_library(thud::thud ALIAS thud)

# For tests and benchmarks that reach past the C API.
if(THUD_BUILD_TESTS OR THUD_BUILD_BENCHMARKS)
  thud_add_runtime(thud_internal STATIC)
  target_include_directories(thud_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
endif()
