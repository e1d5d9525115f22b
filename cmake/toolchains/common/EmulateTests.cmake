# CMake gives the emulator only to add_test(NAME name COMMAND target ...). This extends
# that to the older add_test(name target ...), which many projects still use.

# A second replacement would call the first as _add_test, for ever.
if(COMMAND _add_test)
  return()
endif()

function(add_test)
  # References, and not values, so that empty arguments and semicolons survive.
  set(arguments "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE ${last})
    list(APPEND arguments "\"\${ARGV${index}}\"")
  endforeach()
  if(NOT ARGV0 MATCHES "^NAME$" AND TARGET "${ARGV1}")
    list(INSERT arguments 1 COMMAND)
    list(PREPEND arguments NAME)
  endif()
  list(JOIN arguments " " arguments)
  cmake_language(EVAL CODE "_add_test(${arguments})")
endfunction()
