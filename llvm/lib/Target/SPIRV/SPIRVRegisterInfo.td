// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Nothing is allocated. A virtual register is an id, and its class gives its
// type: one class for each scalar and vector type. Instructions name the wider
// classes, so that one instruction serves every type.

defvar Shapes = ["", "v2", "v3", "v4", "v8", "v16"];
defvar IntegerLanes = ["i8", "i16", "i32", "i64"];
defvar FloatLanes = ["f16", "f32", "f64"];

// The names of the types of every shape with these lanes.
class TypeNames<list<string> lanes> {
  list<string> All = !foldl([]<string>, lanes, names, lane,
      !listconcat(names, !foreach(shape, Shapes, shape#lane)));
}
defvar BoolTypes = TypeNames<["i1"]>.All;
defvar IntegerTypes = TypeNames<IntegerLanes>.All;
defvar FloatTypes = TypeNames<FloatLanes>.All;
defvar AllTypes = !listconcat(BoolTypes, IntegerTypes, FloatTypes);

foreach name = AllTypes in {
  defvar type = !cast<ValueType>(name);
  // A class may not be empty.
  def Id_#name : Register<name> { let Namespace = "SPIRV"; }
  def !toupper(name)
      : RegisterClass<"SPIRV", [type], 8, (add !cast<Register>("Id_"#name))> {
    let Size = type.Size;
  }
}

class Family<list<string> names>
    : RegisterClass<"SPIRV", !foreach(name, names, !cast<ValueType>(name)), 8,
                    !dag(add, !foreach(name, names,
                                       !cast<Register>("Id_"#name)), ?)> {
  let Size = 1;
}
def Bools : Family<BoolTypes>;
def Integers : Family<IntegerTypes>;
def Floats : Family<FloatTypes>;
def Values : Family<AllTypes>;

def IntegerRegBank : RegisterBank<"Integer", [Bools, Integers]>;
def FloatRegBank : RegisterBank<"Float", [Floats]>;
