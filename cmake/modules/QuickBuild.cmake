# Stands in for the parts of LLVM's own build that our CMakeLists.txt files use,
# so that the same files serve the quick build and the fork.

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
list(APPEND CMAKE_MODULE_PATH "${LLVM_CMAKE_DIR}")
# Of upstream's AddLLVM, TableGen's module needs only this.
function(get_subproject_title result)
  set(${result} Trellis PARENT_SCOPE)
endfunction()
include(TableGen)
set(LLVM_TABLEGEN_EXE "${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen")

# Without NDEBUG, some of LLVM's classes have another layout than in the
# libraries, whatever the build type.
add_compile_definitions(NDEBUG)
add_compile_options(-Wall -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections)
# The same objects make the shared library.
add_compile_options(-fPIC -fno-semantic-interposition -fvisibility-inlines-hidden)
add_link_options(LINKER:--gc-sections,--as-needed,-z,keep-text-section-prefix)
# Relocating itself, and looking up symbols, would be most of a compiler's short run.
add_link_options(
  "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie;-static-libgcc;-static-libstdc++>")

# These take the place of the packaged lists, which name upstream's targets.
set(config_dir "${PROJECT_BINARY_DIR}/include/llvm/Config")
function(write_target_list file macro)
  list(TRANSFORM ARGN REPLACE "(.+)" "${macro}(\\1)\n")
  string(JOIN "" entries ${ARGN})
  file(CONFIGURE OUTPUT "${config_dir}/${file}" CONTENT "${entries}#undef ${macro}\n")
endfunction()
write_target_list(Targets.def LLVM_TARGET ${TRELLIS_TARGETS})
write_target_list(AsmPrinters.def LLVM_ASM_PRINTER ${TRELLIS_TARGETS})
function(write_targets_with folder macro)
  foreach(target IN LISTS TRELLIS_TARGETS)
    if(EXISTS "${PROJECT_SOURCE_DIR}/llvm/lib/Target/${target}/${folder}")
      list(APPEND found ${target})
    endif()
  endforeach()
  write_target_list(${folder}s.def ${macro} ${found})
endfunction()
write_targets_with(AsmParser LLVM_ASM_PARSER)
write_targets_with(Disassembler LLVM_DISASSEMBLER)
write_target_list(TargetMCAs.def LLVM_TARGETMCA)
# None of ours is the host's.
set(native TARGET TARGETINFO TARGETMC TARGETMCA ASMPRINTER ASMPARSER DISASSEMBLER)
list(TRANSFORM native REPLACE "(.+)" "#undef LLVM_NATIVE_\\1\n")
string(JOIN "" native ${native})
foreach(header llvm/Support/TargetSelect.h llvm-c/Target.h)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/include/${header}" CONTENT
       "#include <llvm/Config/llvm-config.h>\n${native}#include_next <${header}>\n")
endforeach()
include_directories("${PROJECT_BINARY_DIR}/include" "${PROJECT_SOURCE_DIR}/llvm/include")
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

# Most of a file's compile time would go to LLVM's headers.
set(common_headers
  llvm/ADT/MapVector.h
  llvm/ADT/SetVector.h
  llvm/ADT/SmallString.h
  llvm/ADT/StringExtras.h
  llvm/ADT/StringSwitch.h
  llvm/CodeGen/CallingConvLower.h
  llvm/CodeGen/GlobalISel/MachineIRBuilder.h
  llvm/CodeGen/MachineFrameInfo.h
  llvm/CodeGen/MachineFunctionPass.h
  llvm/CodeGen/MachineInstrBuilder.h
  llvm/CodeGen/MachineRegisterInfo.h
  llvm/CodeGen/SelectionDAG.h
  llvm/CodeGen/TargetInstrInfo.h
  llvm/CodeGen/TargetLowering.h
  llvm/CodeGen/TargetSubtargetInfo.h
  llvm/IR/DebugInfoMetadata.h
  llvm/IR/DiagnosticInfo.h
  llvm/IR/Dominators.h
  llvm/IR/IRBuilder.h
  llvm/IR/IntrinsicInst.h
  llvm/IR/Module.h
  llvm/MC/MCAsmInfo.h
  llvm/MC/MCContext.h
  llvm/MC/MCStreamer.h
  llvm/MC/TargetRegistry.h
  llvm/Support/CommandLine.h
  llvm/Target/TargetMachine.h
)
list(TRANSFORM common_headers REPLACE "(.+)" "<\\1>")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/headers.cpp" CONTENT "")
add_library(TrellisHeaders OBJECT "${PROJECT_BINARY_DIR}/headers.cpp")
target_precompile_headers(TrellisHeaders PRIVATE ${common_headers})

# The package already imports libraries named LLVMARMCodeGen and so on, so ours
# are TrellisARMCodeGen and so on.
function(trellis_link target)
  string(JOIN "|" ours ISelCommon ${TRELLIS_TARGETS})
  foreach(component IN LISTS ARGN)
    if(component MATCHES "^(${ours})")
      target_link_libraries(${target} PUBLIC Trellis${component})
    else()
      target_link_libraries(${target} PUBLIC LLVM${component})
    endif()
  endforeach()
endfunction()

# utils/build fills this file. The linker then puts the functions that run together side by
# side, which spares the processor's caches.
set(call_graph "${PROJECT_BINARY_DIR}/call-graph.txt")
if(NOT EXISTS "${call_graph}")
  file(TOUCH "${call_graph}")
endif()
set(ordering "LINKER:--call-graph-ordering-file,${call_graph}" LINKER:--no-warn-symbol-ordering)
include(CheckLinkerFlag)
check_linker_flag(CXX "${ordering}" TRELLIS_LINKER_ORDERS)
function(trellis_order_functions target)
  if(TRELLIS_LINKER_ORDERS)
    target_link_options(${target} PRIVATE ${ordering})
    set_target_properties(${target} PROPERTIES LINK_DEPENDS "${call_graph}")
  endif()
endfunction()

function(add_llvm_component_library name)
  cmake_parse_arguments(ARG "" ADD_TO_COMPONENT "DEPENDS;LINK_COMPONENTS" ${ARGN})
  string(REGEX REPLACE "^LLVM" Trellis name ${name})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_precompile_headers(${name} REUSE_FROM TrellisHeaders)
  trellis_link(${name} ${ARG_LINK_COMPONENTS})
  if(ARG_ADD_TO_COMPONENT)
    add_dependencies(${name} ${ARG_ADD_TO_COMPONENT}CommonTableGen)
    target_link_libraries(TrellisTargets INTERFACE ${name})
    set_property(GLOBAL APPEND PROPERTY TRELLIS_TARGET_LIBRARIES ${name})
  endif()
endfunction()

macro(add_llvm_component_group name)
  include_directories("${CMAKE_CURRENT_SOURCE_DIR}")
  include_directories(SYSTEM "${CMAKE_CURRENT_BINARY_DIR}")
endmacro()

function(add_llvm_target name)
  add_llvm_component_library(LLVM${name} ${ARGN})
endfunction()

add_library(TrellisTargets INTERFACE)
