OpCapability Shader
OpCapability Float64
OpCapability GroupNonUniformBallot
OpCapability ShaderNonUniform
OpExtension "SPV_EXT_descriptor_indexing"
%std = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %a %v %n %out
OpExecutionMode %main OriginUpperLeft
OpName %main "main"
OpName %a "a"
OpName %v "v"
OpName %n "n"
OpName %out "out"
OpName %scene "scene"
OpName %data "data"
OpName %shared "shared"
OpName %textures "textures"
OpName %counter "counter"
OpDecorate %a Location 0
OpDecorate %v Location 1
OpDecorate %n Location 2
OpDecorate %n Flat
OpDecorate %out Location 0
OpDecorate %row ArrayStride 16
OpDecorate %Scene Block
OpMemberDecorate %Scene 0 Offset 0
OpMemberDecorate %Scene 1 Offset 16
OpDecorate %Data Block
OpMemberDecorate %Data 0 Offset 0
OpDecorate %shared Coherent
OpDecorate %scene DescriptorSet 0
OpDecorate %scene Binding 0
OpDecorate %data DescriptorSet 0
OpDecorate %data Binding 1
OpDecorate %shared DescriptorSet 0
OpDecorate %shared Binding 2
OpDecorate %textures DescriptorSet 0
OpDecorate %textures Binding 3
