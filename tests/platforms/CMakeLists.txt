# Cross-builds with a preset, in its own folder, and runs the result in its emulator.
include(${PROJECT_SOURCE_DIR}/cmake/toolchains/emulators.cmake)

function(thud_test_platform platform compiler suffix simd)
  find_program(THUD_${platform}_COMPILER ${compiler})
  set(found OFF)
  if(THUD_${platform}_COMPILER AND EXISTS ${THUD_CACHE_DIR}/${platform}/stamp)
    set(found ON)
  endif()
  thud_optional("The toolchain for ${platform}" found)
  if(NOT found)
    return()
  endif()

  set(build ${PROJECT_SOURCE_DIR}/build-${platform})
  thud_emulator(emulator ${platform} ${THUD_CACHE_DIR}/${platform})
  add_test(NAME ${platform}.configure COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} --preset ${platform}
    -DTHUD_WARNINGS_AS_ERRORS=${THUD_WARNINGS_AS_ERRORS})
  add_test(NAME ${platform}.build COMMAND ${CMAKE_COMMAND} --build ${build})
  add_test(NAME ${platform}.runtime COMMAND ${emulator} ${build}/bin/runtime_tests${suffix} --gtest_brief=1)
  add_test(NAME ${platform}.simd COMMAND ${emulator} ${build}/bin/thud${suffix} audition wood -o simd.wav)
  add_test(NAME ${platform}.tool COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_tool.py)

  string(JOIN "' '" other ${emulator} ${build}/bin/thud${suffix})
  set_tests_properties(${platform}.configure PROPERTIES FIXTURES_SETUP ${platform}_configured)
  set_tests_properties(${platform}.build PROPERTIES
    FIXTURES_REQUIRED ${platform}_configured FIXTURES_SETUP ${platform}_built)
  set_tests_properties(${platform}.runtime ${platform}.simd ${platform}.tool PROPERTIES
    FIXTURES_REQUIRED ${platform}_built RESOURCE_LOCK ${platform})
  set_tests_properties(${platform}.simd PROPERTIES PASS_REGULAR_EXPRESSION "real time on ${simd}")
  set_tests_properties(${platform}.tool PROPERTIES ENVIRONMENT "THUD=$<TARGET_FILE:thud_cli>;OTHER_THUD='${other}'")
  foreach(test configure build runtime simd tool)
    set_tests_properties(${platform}.${test} PROPERTIES LABELS ${platform})
  endforeach()
endfunction()

thud_test_platform(windows x86_64-w64-mingw32-g++-posix .exe "(SSE4|AVX)")
thud_test_platform(arm aarch64-linux-gnu-g++ "" NEON)
