# Run by thud_package_plugin. It takes in the libraries of the cross presets' builds too.
set(stage ${BUILD}/stage/${ENGINE})
file(REMOVE_RECURSE ${stage})
file(COPY ${ROOT}/integrations/${ENGINE}/${FOLDER}/ ${ROOT}/LICENSE DESTINATION ${stage}/${FOLDER})
foreach(build ${ROOT}/build-windows ${ROOT}/build-arm ${ROOT}/build-android ${ROOT}/build-ios ${BUILD})
  if(EXISTS ${build}/plugins/${ENGINE})
    file(COPY ${build}/plugins/${ENGINE}/ DESTINATION ${stage}/${FOLDER}/${LIBRARIES})
  endif()
endforeach()
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${BUILD}/${ARCHIVE} --format=zip ${FOLDER}
  WORKING_DIRECTORY ${stage} COMMAND_ERROR_IS_FATAL ANY)
