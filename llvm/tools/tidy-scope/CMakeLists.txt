# The linter loads this into clang-tidy, which supplies its symbols.
add_library(tidy-scope MODULE EXCLUDE_FROM_ALL tidy-scope.cpp)
set_target_properties(tidy-scope PROPERTIES PREFIX "" LINK_OPTIONS ""
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
