# thud_add_example(SOURCE OUTPUT LIBRARIES...): each is run as a test, and must print OUTPUT.
function(thud_add_example source output)
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  thud_configure(example_${name})
  target_link_libraries(example_${name} PRIVATE ${ARGN})
  add_test(NAME example.${name} COMMAND example_${name})
  set_tests_properties(example.${name} PROPERTIES LABELS examples PASS_REGULAR_EXPRESSION "${output}"
    FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()

thud_add_example(first_footstep.c "s: step on stone" thud)
foreach(engine IN LISTS THUD_PHYSICS)
  thud_add_example(${engine}.cpp "0\\.6. s: impact of wood on metal at 6\\.. m/s" thud_${engine})
  target_include_directories(example_${engine} PRIVATE ${PROJECT_SOURCE_DIR}/scenes)
endforeach()
if(TARGET OpenAL::OpenAL)
  thud_add_example(openal_cues.cpp "played [5-9] sounds, heard on the right, and 0 are left" thud OpenAL::OpenAL)
endif()
