find_package(GTest REQUIRED)
include(GoogleTest)

# thud_add_tests(NAME SOURCES ... LIBRARIES ...): one program, NAME_tests, whose tests carry the label NAME.
# THUD_SOURCE_DIR is the checkout; THUD_SHARED_DIR holds others' recordings, and may not exist.
function(thud_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  thud_configure(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE
    THUD_SOURCE_DIR="${PROJECT_SOURCE_DIR}" THUD_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
  target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  if(NOT MSVC)
    # Optimising GoogleTest's macros triples the build time and speeds up nothing.
    target_compile_options(${name}_tests PRIVATE -O0)
  endif()
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

thud_add_folders(support engine bank files mixer safety synth traces physics cli designer)
