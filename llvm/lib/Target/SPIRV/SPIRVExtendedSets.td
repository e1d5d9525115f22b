// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The extended instruction sets. OpenCL C's math, integer, common and geometric
// functions find their instructions here by name.

defm CL_ : Series<[
  "acos", "acosh", "acospi", "asin", "asinh", "asinpi", "atan", "atan2",
  "atanh", "atanpi", "atan2pi", "cbrt", "ceil", "copysign", "cos", "cosh",
  "cospi", "erfc", "erf", "exp", "exp2", "exp10", "expm1", "fabs", "fdim",
  "floor", "fma", "fmax", "fmin", "fmod", "fract", "frexp", "hypot", "ilogb",
  "ldexp", "lgamma", "lgamma_r", "log", "log2", "log10", "log1p", "logb", "mad",
  "maxmag", "minmag", "modf", "nan", "nextafter", "pow", "pown", "powr",
  "remainder", "remquo", "rint", "rootn", "round", "rsqrt", "sin", "sincos",
  "sinh", "sinpi", "sqrt", "tan", "tanh", "tanpi", "tgamma", "trunc"]>;

defvar Approximated = ["cos", "divide", "exp", "exp2", "exp10", "log", "log2",
                       "log10", "powr", "recip", "rsqrt", "sin", "sqrt", "tan"];
defm CL_ : Series<!foreach(name, Approximated, "half_"#name), 67>;
defm CL_ : Series<!foreach(name, Approximated, "native_"#name), 81>;

defm CL_ : Series<[
  "fclamp", "degrees", "fmax_common", "fmin_common", "mix", "radians", "step",
  "smoothstep", "sign", "cross", "distance", "length", "normalize",
  "fast_distance", "fast_length", "fast_normalize"], 95>;

defm CL_ : Series<[
  "s_abs", "s_abs_diff", "s_add_sat", "u_add_sat", "s_hadd", "u_hadd",
  "s_rhadd", "u_rhadd", "s_clamp", "u_clamp", "clz", "ctz", "s_mad_hi",
  "u_mad_sat", "s_mad_sat", "s_max", "u_max", "s_min", "u_min", "s_mul_hi",
  "rotate", "s_sub_sat", "u_sub_sat", "u_upsample", "s_upsample", "popcount",
  "s_mad24", "u_mad24", "s_mul24", "u_mul24"], 141>;
defm CL_ : Series<["u_abs", "u_abs_diff", "u_mul_hi", "u_mad_hi"], 201>;

defm CL_ : Series<[
  "vloadn", "vstoren", "vload_half", "vload_halfn", "vstore_half",
  "vstore_half_r", "vstore_halfn", "vstore_halfn_r", "vloada_halfn",
  "vstorea_halfn", "vstorea_halfn_r", "shuffle", "shuffle2", "printf",
  "prefetch", "bitselect", "select"], 171>;

defm GLSL : Series<[
  "Round", "RoundEven", "Trunc", "FAbs", "SAbs", "FSign", "SSign", "Floor",
  "Ceil", "Fract", "Radians", "Degrees", "Sin", "Cos", "Tan", "Asin", "Acos",
  "Atan", "Sinh", "Cosh", "Tanh", "Asinh", "Acosh", "Atanh", "Atan2", "Pow",
  "Exp", "Log", "Exp2", "Log2", "Sqrt", "InverseSqrt"], 1>;
defm GLSL : Series<[
  "FMin", "UMin", "SMin", "FMax", "UMax", "SMax", "FClamp", "UClamp", "SClamp",
  "FMix", "IMix", "Step", "SmoothStep", "Fma", "Frexp", "FrexpStruct",
  "Ldexp"], 37>;
defm GLSL : Series<["Length", "Distance", "Cross", "Normalize", "FaceForward",
                    "Reflect", "Refract"], 66>;
defm GLSL : Series<["NMin", "NMax", "NClamp"], 79>;

defm Info : Series<[
  "DebugInfoNone", "DebugCompilationUnit", "DebugTypeBasic", "DebugTypePointer",
  "DebugTypeQualifier", "DebugTypeArray", "DebugTypeVector", "DebugTypedef",
  "DebugTypeFunction", "DebugTypeEnum", "DebugTypeComposite",
  "DebugTypeMember"]>;
defm Info : Series<["DebugGlobalVariable", "DebugFunctionDeclaration",
                    "DebugFunction", "DebugLexicalBlock"], 18>;
defm Info : Series<["DebugScope", "DebugNoScope", "DebugInlinedAt",
                    "DebugLocalVariable", "DebugInlinedVariable",
                    "DebugDeclare", "DebugValue", "DebugOperation",
                    "DebugExpression"], 23>;
defm Info : Series<["DebugSource"], 35>;
defm Encoding : Series<["Unspecified", "Address", "Boolean", "Float", "Signed",
                        "SignedChar", "Unsigned", "UnsignedChar"]>;
defm Composite : Series<["Class", "Structure", "Union"]>;
def TraitNone : Flags<"Trait", 0, "None">;
def TraitDefinition : Flags<"Trait", 8, "FlagIsDefinition">;
def TraitForward : Flags<"Trait", 16, "FlagFwdDecl">;
