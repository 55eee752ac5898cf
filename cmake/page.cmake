# Gathers the files of the page in the build's folder page/: our own, the editor, and the translations.
find_path(CODEMIRROR_DIR lib/codemirror.js PATHS /usr/share/javascript/codemirror /usr/lib/node_modules/codemirror
  NO_CMAKE_FIND_ROOT_PATH REQUIRED DOC "CodeMirror 5, the page's editor")
set(page_dir ${PROJECT_BINARY_DIR}/page)
file(REMOVE_RECURSE ${page_dir})

file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/web ${PROJECT_SOURCE_DIR}/web/*)
foreach(name IN LISTS page_files)
  configure_file(${PROJECT_SOURCE_DIR}/web/${name} ${page_dir}/${name} COPYONLY)
endforeach()
foreach(name lib/codemirror.js lib/codemirror.css addon/mode/simple.js)
  configure_file(${CODEMIRROR_DIR}/${name} ${page_dir}/codemirror/${name} COPYONLY)
endforeach()
foreach(name squares wythoff share plus dominoes coins cutcake problems/cf-1382b)
  configure_file(${PROJECT_SOURCE_DIR}/examples/${name}.game ${page_dir}/examples/${name}.game COPYONLY)
endforeach()
read_catalogue(${PROJECT_SOURCE_DIR}/po/zh.po chinese)
file(WRITE ${page_dir}/zh.json "${chinese}")
