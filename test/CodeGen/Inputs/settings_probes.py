"""The modules that settings are tried on, and how to give each setting so that it shows."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Probe:
    """$function, $call, $variable and $flag stand where settings go."""

    flags: tuple
    text: str
    tool: str = "llc"


@dataclass(frozen=True)
class Witness:
    value: str = "true"
    # What stands for a pattern.
    name: str = ""
    places: tuple = ("function",)
    # How the tool is given an option.
    option: str = ""
    status: int = 0
    probe: str = ""
    # The verifier wants more of it than a name and a value.
    is_unwritable: bool = False
    # These are given with the setting, and without it.
    attributes: str = ""
    module_flags: tuple = ()
    flags: tuple = ()

    def with_value(self, value):
        return replace(self, value=value)


CPU = """
@zero = global i32 0 $variable
@one = global i32 1 $variable
@fixed = constant i32 1 $variable
@address = constant ptr @one $variable
@own = thread_local(initialexec) global i32 0
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}]
  [{i32, ptr, ptr} {i32 1, ptr @leaf, ptr null}]
declare i32 @other(ptr) $call
define void @leaf() nounwind $function {
  %p = alloca i32
  store volatile i32 0, ptr %p
  ret void
}
define void @counts(ptr %p, i32 %n) nounwind $function {
  %product = mul i32 %n, %n
  %next = xor i32 %product, %n
  store i32 %next, ptr %p
  ret void
}
define void @bare() nounwind $function { ret void }
define i32 @leaves(ptr %p) nounwind $function {
  %r = tail call i32 @other(ptr %p) $call
  ret i32 %r
}
define i32 @busy(i32 %n, ptr %p, double %d) nounwind $function {
  %text = alloca [8 x i8], align 32
  %a = call i32 @other(ptr %text) $call
  %v = load <4 x float>, ptr %p
  %sum = fadd <4 x float> %v, %v
  store <4 x float> %sum, ptr %p
  %many = load volatile [20 x double], ptr %p
  store volatile [20 x double] %many, ptr %p
  %twice = fadd double %d, %d
  %half = fptrunc double %twice to half
  store volatile half %half, ptr %p
  %odd = load volatile i32, ptr %p, align 1
  %words = load volatile [12 x i32], ptr %p
  store volatile [12 x i32] %words, ptr %p
  %q = sdiv i32 %a, %odd
  %wide = sext i32 %q to i64
  %product = mul i64 %wide, 1234567
  %high = lshr i64 %product, 32
  %h = trunc i64 %high to i32
  %less = icmp slt i32 %h, %n
  %least = select i1 %less, i32 %h, i32 1000
  store i32 %least, ptr @own
  %next = add i32 %n, 1
  store volatile i32 %next, ptr %p
  switch i32 %n, label %stop [i32 0, label %b0 i32 1, label %b1 i32 2, label %b2 i32 3, label %b3]
b0: ret i32 %a
b1: ret i32 %q
b2: ret i32 %h
b3: ret i32 %odd
stop:
  call void @llvm.trap() $call
  unreachable
}
define i32 @tests(i32 %n, ptr %p) nounwind $function {
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %call, label %done
call:
  call i32 @other(ptr %p)
  call i32 @other(ptr %p)
  br label %done
done:
  ret i32 %n
}
!llvm.module.flags = !{$flag}
"""
THROWS = """
declare void @other()
declare i32 @__gxx_personality_v0(...)
define void @catches() personality ptr @__gxx_personality_v0 {
  invoke void @other() to label %done unwind label %pad
pad:
  landingpad {ptr, i32} catch ptr null
  br label %done
done:
  ret void
}
"""
KERNEL = """
@one = addrspace(1) global i32 1 $variable
define internal CONVENTION i32 @other(ptr addrspace(1) %p) noinline $call {
  %v = load volatile i32, ptr addrspace(1) %p
  ret i32 %v
}
define KERNEL void @test(ptr addrspace(1) %p) $function {
  %v = call CONVENTION i32 @other(ptr addrspace(1) @one) $call
  store i32 %v, ptr addrspace(1) %p
  ret void
}
!llvm.module.flags = !{$flag}
"""
GPU_MODULE = """
@zero = addrspace(1) global i32 0 $variable
@one = addrspace(1) global i32 1 $variable
@fixed = addrspace(4) constant i32 1 $variable
@address = addrspace(4) constant ptr addrspace(1) @one $variable
declare void @other(ptr addrspace(5))
define void @unused() { ret void }
define amdgpu_kernel void @test() $function {
  %own = alloca i32, addrspace(5)
  call void @other(ptr addrspace(5) %own)
  call void @llvm.trap() $call
  ret void
}
"""
PRESSURE = """
define amdgpu_kernel void @test(ptr addrspace(1) %p, <64 x i32> %scalars) $function {
  %vectors = load volatile <64 x i32>, ptr addrspace(1) %p
  store volatile <64 x i32> %vectors, ptr addrspace(1) %p
  store volatile <64 x i32> %scalars, ptr addrspace(1) %p
  ret void
}
"""
SHADER = """
define amdgpu_ps half @main(i32 inreg %m0, <2 x float> %unused, <2 x float> %ij) $function {
  %own = alloca i32, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %own
  %i = extractelement <2 x float> %ij, i32 0
  %p = call float @llvm.amdgcn.interp.p1.f16(float %i, i32 0, i32 0, i1 false, i32 %m0)
  %h = fptrunc float %p to half
  ret half %h
}
"""
ARM = ("-mtriple=armv7-linux-gnueabi", "-filetype=obj", "-relocation-model=pic")
PROBES = {
    "ARM": Probe(ARM, CPU),
    "ARM handler": Probe(ARM, "define void @handler() $function { ret void }"),
    "ARM exceptions": Probe(ARM, THROWS),
    "ARM assembler": Probe(("-triple=armv7-none-eabi", "-filetype=obj"), "add r0, #-1", "llvm-mc"),
    "Thumb assembler": Probe(("-triple=thumbv7-none-eabi",), "moveq r0, r1", "llvm-mc"),
    "Hexagon": Probe(
        ("-mtriple=hexagon-linux-musl", "-filetype=obj", "-relocation-model=pic"), CPU
    ),
    "AMDGPU": Probe(
        ("-mtriple=amdgcn-amd-amdhsa", "-filetype=obj"),
        KERNEL.replace("CONVENTION", "").replace("KERNEL", "amdgpu_kernel"),
    ),
    "SPIRV": Probe(
        ("-mtriple=spirv64", "-filetype=obj"),
        KERNEL.replace("CONVENTION", "spir_func").replace("KERNEL", "spir_kernel"),
    ),
}

CALL, VARIABLE = ("call",), ("variable",)
GUARD_IN_THREAD = (("stack-protector-guard", "tls"),)
THUMB, NEON = ("-mattr=+thumb-mode",), ("-mattr=+neon",)
OLDEST = ("-mtriple=armv4-none-eabi",)
MICROCONTROLLER = ("-mtriple=thumbv7m-none-eabi", "-relocation-model=static")
SECURE = ("-mtriple=thumbv8m.main-none-eabi",)
BASE = ("-triple=armv8a-none-eabi", "-mattr=+neon")
# An instruction that each has.
EXTENSIONS = {
    "acquire-release": "lda r0, [r1]",
    "crc": "crc32b r0, r1, r2",
    "db": "dmb",
    "fp16": "vcvtb.f32.f16 s0, s1",
    "fpregs": "vmov s0, r0",
    "ras": "esb",
    "sb": "sb",
    "aes": "aese.8 q0, q1",
    "sha2": "sha1h.32 q0, q1",
    "dotprod": "vsdot.s8 d0, d1, d2",
    "v8.1a": "setpan #1",
}
NUMBER, OFF, UNWRITABLE = Witness("1"), Witness("false"), Witness(is_unwritable=True)
# A key may begin with its target, its kind, or both.
WITNESSES = {
    **dict.fromkeys(["allockind", "allocsize", "builtin", "memory", "vscale_range"], UNWRITABLE),
    **dict.fromkeys(["jumptable", "vector-function-abi-variant", "CG Profile"], UNWRITABLE),
    **dict.fromkeys(["help", "cpuhelp", "SDK Version", "ProfileSummary"], UNWRITABLE),
    **dict.fromkeys(["CSProfileSummary", "Objective-C*", "Debug Info Version"], UNWRITABLE),
    **dict.fromkeys(["patchable-function-entry", "patchable-function-prefix"], NUMBER),
    "warn-stack-size": NUMBER,
    "target-abi": Witness("aapcs"),
    "Dwarf Version": Witness("4"),
    "optnone": Witness(attributes="noinline"),
    "preallocated": Witness("i32"),
    "Attribute sign-return-address": Witness("all"),
    "ARM Attribute sign-return-address": Witness("all", flags=SECURE),
    "sign-return-address-key": Witness("a_key", attributes='"sign-return-address"="none"'),
    "amdhsa_code_object_version": Witness("500"),
    "AMDGPU amdhsa_code_object_version": Witness("400"),
    "min_enum_size": Witness("4"),
    "wchar_size": Witness("4"),
    "ARM target-cpu": Witness("cortex-a15"),
    "ARM target-features": Witness("+neon"),
    "Hexagon target-cpu": Witness("hexagonv67"),
    "Hexagon target-features": Witness("+v67"),
    "AMDGPU target-cpu": Witness("gfx1100"),
    "AMDGPU target-features": Witness("+xnack"),
    "SPIRV target-features": Witness(""),
    "dontcall-error": Witness(places=CALL, status=1),
    "dontcall-warn": Witness(places=CALL),
    "alignstack": Witness("64"),
    "frame-pointer": Witness("all"),
    "ARM naked": Witness(probe="ARM frame"),
    "Hexagon naked": Witness(probe="Hexagon frame"),
    "stack-protector-buffer-size": Witness("64", attributes="ssp"),
    "returns_twice": Witness(places=CALL),
    "trap-func-name": Witness("stop", places=CALL),
    **dict.fromkeys(
        [f"instrument-function-{end}-inlined" for end in ("entry", "exit")], Witness("mcount")
    ),
    **{f"{name}-section": Witness(".own", places=VARIABLE) for name in ("bss", "data", "relro")},
    "rodata-section": Witness(".own", places=VARIABLE),
    "stack-protector-guard-symbol": Witness("canary", attributes="sspreq"),
    "stack-protector-guard=global": Witness(attributes="sspreq"),
    "stack-protector-guard=tls": Witness(attributes="sspreq"),
    "stack-protector-guard-offset": Witness("8", attributes="sspreq", module_flags=GUARD_IN_THREAD),
    "DataSections": Witness(option="-data-sections"),
    "FunctionSections": Witness(option="-function-sections"),
    "UseInitArray": Witness(option="-use-ctors"),
    "ForceDwarfFrameSection": Witness(option="-force-dwarf-frame-section"),
    "StackUsageOutput": Witness(option="-fstack-usage", probe="clang"),
    "BBAddrMap": Witness(option="-basic-block-address-map"),
    "BBSections": Witness(option="-basic-block-sections=all"),
    "EmulatedTLS": Witness(option="-emulated-tls"),
    "EnableMachineFunctionSplitter": Witness(option="-split-machine-functions"),
    "EnableTLSDESC": Witness(option="-enable-tlsdesc"),
    "ExceptionModel": Witness(option="-exception-model=wineh"),
    "JMCInstrument": Witness(option="-enable-jmc-instrument"),
    # ARM
    "ARM interrupt": Witness("IRQ", probe="ARM handler"),
    **dict.fromkeys(["denormal-fp-math", "denormal-fp-math-f32"], Witness("preserve-sign")),
    "ARM denormal-fp-math": Witness("preserve-sign", flags=NEON),
    "ARM denormal-fp-math-f32": Witness("preserve-sign", flags=NEON),
    "ARM unsafe-fp-math": Witness(flags=NEON),
    "mclass": Witness(flags=THUMB),
    **dict.fromkeys(["v4t", "v5t", "v5te", "v7"], Witness(flags=OLDEST)),
    "armv*": Witness(name="armv8-a"),
    "v6*": Witness(name="v6k", flags=OLDEST),
    "vfp2*": Witness(name="vfp2", flags=OLDEST),
    **dict.fromkeys(["v8m", "v8m.main", "v8.1m.main", "pacbti"], Witness(flags=MICROCONTROLLER)),
    "execute-only": Witness(flags=MICROCONTROLLER),
    "ARM cmse_nonsecure_entry": Witness(flags=SECURE, probe="ARM handler"),
    "ARM cmse_nonsecure_call": Witness(places=CALL, flags=SECURE, probe="ARM indirect call"),
    "ARM branch-target-enforcement": Witness(flags=SECURE),
    "crypto": Witness(flags=("-mtriple=armv8a-none-eabi", "-filetype=asm")),
    "harden-sls-blr": Witness(probe="ARM indirect call"),
    "no-bti-at-return-twice": Witness(
        flags=SECURE, attributes='"branch-target-enforcement"', probe="ARM setjmp"
    ),
    **{
        name: Witness("false", flags=(*BASE, f"-mattr=+{name}"), probe=f"ARM {name}", status=1)
        for name in EXTENSIONS
    },
    "-arm-global-merge": Witness(probe="ARM variables"),
    "ARM -enable-machine-outliner": Witness(probe="ARM repeats", flags=THUMB),
    "ARM -enable-machine-outliner=never": Witness(
        option="-enable-machine-outliner=never",
        probe="ARM repeats",
        flags=("-mtriple=thumbv7m-none-eabi",),
    ),
    "ARM nooutline": Witness(probe="ARM repeats", flags=("-mtriple=thumbv7m-none-eabi",)),
    "lob": Witness("false", flags=("-mattr=+lob",), probe="ARM loop", status=1),
    "fix-cortex-a57-aes-1742098": Witness(probe="ARM round"),
    "dsp": Witness(flags=("-mtriple=thumbv7m-none-eabi",)),
    "fp64": Witness("false", flags=THUMB),
    "vfp3*": Witness(name="vfp3"),
    "vfp4*": Witness(name="vfp4"),
    "fp-armv8*": Witness(name="fp-armv8"),
    "aapcs-frame-chain": Witness(flags=THUMB),
    "no-neg-immediates": Witness(probe="ARM assembler", status=1),
    "-arm-add-build-attributes": Witness(probe="ARM assembler"),
    "-arm-implicit-it": Witness(
        option="-arm-implicit-it=never",
        probe="Thumb assembler",
        flags=("-arm-implicit-it=always",),
        status=1,
    ),
    "-arm-restrict-it": Witness(flags=THUMB),
    "FloatABIType": Witness(option="-float-abi=hard"),
    "EABIVersion": Witness(option="-meabi=5"),
    "ARM ExceptionModel": Witness(option="-exception-model=sjlj", probe="ARM exceptions"),
    # SPIR-V
    "SPIRV stack-protector-buffer-size": Witness("8"),
    "SPIRV warn-stack-size": Witness("1", probe="SPIRV frame"),
    "SPIRV trap-func-name": Witness("stop", places=CALL, probe="SPIRV frame"),
    "SPIRV StackUsageOutput": Witness(
        option="-fstack-usage", probe="clang", flags=("--target=spirv64",)
    ),
    "hlsl.shader": Witness("compute", probe="shader", attributes='"hlsl.numthreads"="1,1,1"'),
    "hlsl.numthreads": Witness("2,1,1", probe="entry point"),
    "EmitStackSizeSection": Witness(option="-stack-size-section"),
    "TrapUnreachable": Witness(option="-trap-unreachable"),
    # Hexagon
    **dict.fromkeys(["compound", "duplex", "nvs", "packets"], OFF),
    **dict.fromkeys(["memops", "nvj"], replace(OFF, probe="Hexagon update")),
    "-hexagon-small-data-threshold": Witness(
        option="-hexagon-small-data-threshold=8", probe="Hexagon update"
    ),
    "hvx-qfloat": Witness(probe="Hexagon update", flags=("-mcpu=hexagonv68", "-mattr=+hvx")),
    "-hexagon-add-build-attributes": Witness(probe="Hexagon assembler"),
    "-hexagon-autohvx": Witness(option="-mllvm -hexagon-autohvx=false", probe="Hexagon loop"),
    # AMDGPU
    "amdgpu-flat-work-group-size": Witness("1,64"),
    "amdgpu-max-num-workgroups": Witness("1,2,3"),
    "amdgpu-num-sgpr": Witness("50", probe="AMDGPU pressure"),
    "amdgpu-num-vgpr": Witness("30", probe="AMDGPU pressure"),
    "amdgpu-waves-per-eu": Witness("8", probe="AMDGPU pressure"),
    **dict.fromkeys(["amdgpu-dx10-clamp", "amdgpu-ieee"], OFF),
    **{
        f"amdgpu-no-{name}": Witness(probe="AMDGPU module")
        for name in ("completion-action", "default-queue", "multigrid-sync-arg")
        + ("heap-ptr", "hostcall-ptr", "queue-ptr")
    },
    **{
        f"AMDGPU {name}-section": Witness(".own", places=VARIABLE, probe="AMDGPU module")
        for name in ("bss", "data", "relro", "rodata")
    },
    "AMDGPU trap-func-name": Witness("stop", places=CALL, probe="AMDGPU module"),
    "AMDGPU warn-stack-size": Witness("1", probe="AMDGPU module"),
    "AMDGPU stack-protector-buffer-size": NUMBER,
    "AMDGPU fp64": Witness(),
    "-amdgpu-internalize-symbols": Witness(probe="AMDGPU module"),
    "InitialPSInputAddr": Witness("255", probe="AMDGPU shader"),
    "amdgpu-git-ptr-high": Witness("1", probe="AMDGPU shader"),
    "-amdhsa-code-object-version": Witness(option="-amdhsa-code-object-version=4"),
    "amdgpu-32bit-address-high-bits": Witness("1", probe="AMDGPU kill"),
    "amdgpu-color-export": Witness("0", probe="AMDGPU kill"),
    "amdgpu-depth-export": Witness(
        "1", probe="AMDGPU kill", attributes='"amdgpu-color-export"="0"'
    ),
    "amdgpu-unsafe-fp-atomics": Witness(probe="AMDGPU kill"),
    "ldsbankcount16": Witness(probe="AMDGPU shader"),
    "sramecc": Witness(flags=("-mcpu=gfx906",)),
    **dict.fromkeys(["cumode", "wavefrontsize64"], Witness(flags=("-mcpu=gfx1100",))),
    "wavefrontsize32": Witness(flags=("-mcpu=gfx1100", "-mattr=+wavefrontsize64")),
}
FRAME = 'define void @f() "frame-pointer"="all" $function {\n call void @f()\n unreachable }'
PROBES |= {f"{name} frame": Probe(PROBES[name].flags, FRAME) for name in ("ARM", "Hexagon")}
UPDATE = """@count = global i32 0
define void @f(ptr %p) {
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  store i32 5, ptr @count
  ret void
}
define <32 x float> @twice(<32 x float> %x) {
  %sum = fadd <32 x float> %x, %x
  ret <32 x float> %sum
}
define void @waits(ptr %p) {
  br label %again
again:
  %now = load volatile i32, ptr %p
  %stop = icmp eq i32 %now, 3
  br i1 %stop, label %done, label %again
done:
  ret void
}"""
PROBES |= {
    "Hexagon update": Probe(("-mtriple=hexagon",), UPDATE),
    "Hexagon assembler": Probe(("-triple=hexagon", "-filetype=obj"), "nop", "llvm-mc"),
    "Hexagon loop": Probe(
        ("--target=hexagon", "-mhvx", "-O2", "-S", "-xc"),
        "void f(int *p) { for (int i = 0; i != 999; ++i) ++p[i]; }",
        "clang",
    ),
}
TRAP = """define spir_kernel void @k() $function {
  %p = alloca i32
  store volatile i32 0, ptr %p
  call void @llvm.trap() $call
  unreachable
}"""
PROBES["SPIRV frame"] = Probe(PROBES["SPIRV"].flags, TRAP)
VULKAN = ("-mtriple=spirv-unknown-vulkan1.3-compute",)
PROBES["shader"] = Probe(VULKAN, "define void @main() $function { ret void }")
ENTRY = (
    'define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" $function { ret void }'
)
PROBES["entry point"] = Probe(VULKAN, ENTRY)
PROBES["AMDGPU module"] = Probe(PROBES["AMDGPU"].flags, GPU_MODULE)
PROBES["AMDGPU pressure"] = Probe(PROBES["AMDGPU"].flags, PRESSURE)
PROBES["AMDGPU shader"] = Probe(("-mtriple=amdgcn--amdpal", "-filetype=obj"), SHADER)
PROBES["AMDGPU kill"] = Probe(
    (*PROBES["AMDGPU shader"].flags, "-mcpu=gfx1100"),
    """define amdgpu_ps void @main(ptr addrspace(6) inreg %near) $function {
  %stays = load i1, ptr addrspace(6) %near
  atomicrmw fadd ptr addrspace(1) null, float 1.0 syncscope("agent") monotonic
  call void @llvm.amdgcn.kill(i1 %stays)
  ret void
}""",
)
PROBES["clang"] = Probe(("-xc", "-c"), "int f(void) { return 0; }", "clang")
PROBES |= {f"ARM {name}": Probe((), text, "llvm-mc") for name, text in EXTENSIONS.items()}
PROBES["ARM indirect call"] = Probe(
    ARM, "define void @f(ptr %to) $function { call void %to() $call\n ret void }"
)
PROBES["ARM loop"] = Probe(("-triple=thumbv8.1m.main-none-eabi",), "dls lr, r0", "llvm-mc")
PROBES["ARM round"] = Probe(
    ("-mtriple=armv8a-none-eabihf", "-mcpu=cortex-a53"),
    """define <16 x i8> @f(<16 x i8> %a) {
      %b = call <16 x i8> @llvm.arm.neon.aese(<16 x i8> %a, <16 x i8> %a)
      ret <16 x i8> %b
    }""",
)
PROBES["ARM setjmp"] = Probe(
    ARM, "define void @f(ptr %to) $function { call void %to() returns_twice\n ret void }"
)
REPEATED = f"(ptr %p) minsize $function {{ {'store volatile i32 9, ptr %p ' * 4} ret void }}"
PROBES["ARM repeats"] = Probe(ARM, f"define void @f{REPEATED} define void @g{REPEATED}")
PROBES["ARM variables"] = Probe(
    ARM,
    """@a = internal global i32 1
@b = internal global i32 2
define void @f() { store i32 0, ptr @a store i32 0, ptr @b ret void }""",
)
