# The runtime. Each folder adds its own sources.
add_library(thud)
add_library(thud::thud ALIAS thud)
thud_configure_library(thud)
target_include_directories(thud PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
find_package(Threads REQUIRED)
target_link_libraries(thud PRIVATE Threads::Threads)

# Fused multiply-adds would make decisions differ between processors. Kernels ask for them by name.
if(NOT MSVC)
  target_compile_options(thud PRIVATE -ffp-contract=off -fno-math-errno)
endif()

foreach(folder bank surface footstep contact voice dsp synth mixer engine api)
  add_subdirectory(${folder})
endforeach()

# For tests and benchmarks that reach past the C API.
add_library(thud_internal INTERFACE)
target_include_directories(thud_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(thud_internal INTERFACE thud)
