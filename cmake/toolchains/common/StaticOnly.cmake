# For a sysroot with no dynamic loader. CMake reads this after its own description of Linux.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS FALSE)
