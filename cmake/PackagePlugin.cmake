# Run by thud_package_plugin. It takes in the libraries of the cross presets' builds too.
set(stage ${BUILD}/stage/${ENGINE})
file(REMOVE_RECURSE ${stage})
file(COPY ${ROOT}/integrations/${ENGINE}/${FOLDER}/ ${ROOT}/LICENSE DESTINATION ${stage}/${FOLDER})
foreach(build ${ROOT}/build-windows ${ROOT}/build-arm ${ROOT}/build-android ${ROOT}/build-ios ${BUILD})
  if(EXISTS ${build}/plugins/${ENGINE})
    file(COPY ${build}/plugins/${ENGINE}/ DESTINATION ${stage}/${FOLDER}/${LIBRARIES})
  endif()
endforeach()
if(ENGINE STREQUAL "unity")
  # Unity compiles a package from source, so the package must hold the C# binding too.
  file(GLOB binding ${ROOT}/integrations/csharp/*.cs)
  file(COPY ${binding} ${ROOT}/integrations/csharp/Generated DESTINATION ${stage}/${FOLDER}/Runtime/Binding)
  # Scenes refer to a script by the id in its .meta, so an id follows from its path and is the same in each release.
  file(GLOB_RECURSE assets LIST_DIRECTORIES true RELATIVE ${stage} ${stage}/${FOLDER}/*)
  foreach(asset IN LISTS assets)
    string(MD5 guid ${asset})
    file(WRITE ${stage}/${asset}.meta "fileFormatVersion: 2\nguid: ${guid}\n")
  endforeach()
endif()
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${BUILD}/${ARCHIVE} --format=zip ${FOLDER}
  WORKING_DIRECTORY ${stage} COMMAND_ERROR_IS_FATAL ANY)
