# The script finds its modules in ../utils, here as when it is installed.
configure_file(isel-diff "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/isel-diff" COPYONLY)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/utils" "${PROJECT_BINARY_DIR}/utils" SYMBOLIC)
