# The adapters are headers, since each engine's ABI depends on the game's own defines.
add_library(thud_adapters INTERFACE)
add_library(thud::adapters ALIAS thud_adapters)
target_include_directories(thud_adapters INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(thud_adapters INTERFACE thud)
