// A binding of Vulkan's is one list of descriptors, so an array of arrays of them is declared as a single
// array, row after row, and its indices are combined.
#include "SPIRV/GlslangToSpv/Walker.h"

namespace shale::core::spirv {

bool Walker::hasNestedDescriptors(const Variable& variable) const {
    return variable.type->isArray() && variable.type->element->isArray() && options_.target.isVulkan() &&
           (variable.storage() == Storage::Uniform || variable.storage() == Storage::Buffer);
}

const Type* Walker::flattened(const Type* array) {
    if (!array->element->isArray())
        return array;
    const Type* row = flattened(array->element);
    if (array->sizeExpr || row->sizeExpr)
        reportInexpressible("an array of arrays of resources that a specialization constant sizes");
    return context_.types.array(row->element, array->size * row->size);
}

WordList Walker::flattenedSteps(const Place& place) {
    const WordList written = stepsOf(place);
    std::span<Id> steps = written;
    const Type* uint = context_.types.scalar(Scalar::Uint);
    const auto asUint = [&](Id index) {
        const bool isWide = builder_.operandOf(builder_.typeOf(index), 0) != 32;
        return isWide ? compute(spv::Op::UConvert, uint, {index}) : index;
    };
    const auto isFixed = [this](Id index) {
        return builder_.isConstant(index) && !builder_.isSpecConstant(index);
    };
    for (const Type* row = place.global->type->element; row->isArray(); row = row->element) {
        if (steps.size() < 2) {
            reportInexpressible("a copy of an array of arrays of resources, or of one of its rows");
            break;
        }
        // Without a feature of the device's, only a constant may index descriptors.
        if (isFixed(steps[0]) && isFixed(steps[1])) {
            steps[1] = builder_.uintConstant(builder_.operandOf(steps[0], 0) * row->size +
                                             builder_.operandOf(steps[1], 0));
        } else {
            const Id start = builder_.compute(spv::Op::IMul, types_.get(uint),
                                              {asUint(steps[0]), builder_.uintConstant(row->size)});
            steps[1] = builder_.compute(spv::Op::IAdd, types_.get(uint), {start, asUint(steps[1])});
        }
        steps = steps.subspan(1);
    }
    WordList flattened;
    flattened.append(steps);
    return flattened;
}

} // namespace shale::core::spirv
