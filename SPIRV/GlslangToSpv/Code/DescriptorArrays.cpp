// A binding of Vulkan's is one list of descriptors, so an array of arrays of them is declared as a single
// array, row after row, and its indices are combined.
#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"

namespace shale::core::spirv {

WordList flattenedSteps(FunctionEmitter& fn, const Place& place) {
    const WordList written = stepsOf(place);
    std::span<Id> steps = written;
    const Type* uint = fn.emitter.context.types.scalar(Scalar::Uint);
    const auto asUint = [&](Id index) {
        const bool isWide = fn.builder.operandOf(fn.builder.typeOf(index), 0) != 32;
        return isWide ? fn.plain.compute(spv::Op::UConvert, uint, {index}) : index;
    };
    const auto isFixed = [&fn](Id index) {
        return fn.builder.isConstant(index) && !fn.builder.isSpecConstant(index);
    };
    for (const Type* row = place.global->type->element; row->isArray(); row = row->element) {
        if (steps.size() < 2) {
            fn.emitter.report(diag::ResourceRowCopied);
            break;
        }
        // Without a feature of the device's, only a constant may index descriptors.
        if (isFixed(steps[0]) && isFixed(steps[1])) {
            steps[1] = fn.builder.uintConstant(fn.builder.operandOf(steps[0], 0) * row->size +
                                               fn.builder.operandOf(steps[1], 0));
        } else {
            const Id type = fn.types.get(uint);
            const Id start = fn.builder.compute(spv::Op::IMul, type,
                                                {asUint(steps[0]), fn.builder.uintConstant(row->size)});
            steps[1] = fn.builder.compute(spv::Op::IAdd, type, {start, asUint(steps[1])});
        }
        steps = steps.subspan(1);
    }
    WordList flattened;
    flattened.append(steps);
    return flattened;
}

} // namespace shale::core::spirv
