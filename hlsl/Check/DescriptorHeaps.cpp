// ResourceDescriptorHeap and SamplerDescriptorHeap. A heap is one binding, seen through an unsized array for
// each type that is read from it; the counters of its buffers have a third binding.
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Checker.h"
#include "hlsl/Check/Conversions.h"

namespace shale::core::hlsl {

namespace {

// `family` is Heap or HeapEntry. Each heap has its own type of both, since the heap decides the binding.
const Type* heapType(Checker& checker, Family family, bool isSamplerHeap) {
    Name* name = checker.join(isSamplerHeap ? "sampler heap" : "resource heap",
                              family == Family::Heap ? "" : " entry");
    return builtInStruct(checker, family, name, {}, isSamplerHeap ? 1 : 0);
}

void placeView(Checker& checker, Variable& view, Numbering heap) {
    const HlslOptions& options = checker.options.hlsl;
    std::optional<HlslOptions::HeapBinding> chosen = options.counterHeap;
    if (heap != Numbering::CounterHeap)
        chosen = heap == Numbering::SamplerHeap ? options.samplerHeap : options.resourceHeap;
    view.qualifiers.numbering = heap;
    view.qualifiers.bindingIsFinal = true;
    view.qualifiers.set = chosen ? static_cast<int32_t>(chosen->set) : 0;
    view.qualifiers.binding = chosen ? static_cast<int32_t>(chosen->binding) : Unset;
}

Variable* declareView(Checker& checker, SourceLoc loc, const DeclaredType& resource, bool isSampler) {
    Declaration declaration{
        .name = checker.intern(isSampler ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap"), .loc = loc};
    declaration.type = {.type = checker.types.array(resource.type, Type::Unsized),
                        .wrapper = resource.wrapper,
                        .isCoherent = resource.isCoherent};
    Variable* view = declareUniform(checker, declaration).variable;
    placeView(checker, *view, isSampler ? Numbering::SamplerHeap : Numbering::ResourceHeap);
    if (view->counter)
        placeView(checker, *view->counter, Numbering::CounterHeap);
    return view;
}

} // namespace

Expr* makeHeap(Checker& checker, SourceLoc loc, bool isSamplerHeap) {
    return checker.sema.makeZero(loc, heapType(checker, Family::Heap, isSamplerHeap));
}

Expr* indexHeap(Checker& checker, SourceLoc loc, const Expr* heap, Expr* index) {
    const bool isSamplerHeap = heap->type == heapType(checker, Family::Heap, true);
    Expr* number = convert(checker, index, checker.types.scalar(Scalar::Uint));
    return checker.sema.makeComposite(loc, heapType(checker, Family::HeapEntry, isSamplerHeap), {&number, 1});
}

Expr* readHeap(Checker& checker, Expr* entry, const DeclaredType& resource) {
    const bool isSamplerHeap = entry->type == heapType(checker, Family::HeapEntry, true);
    const SourceLoc loc = entry->loc;
    std::vector<HeapVariable>& heaps = checker.resources.heaps;
    auto known = std::ranges::find_if(heaps, [&](const HeapVariable& heap) {
        return heap.element == resource.type && heap.isCoherent == resource.isCoherent &&
               heap.isSamplerHeap == isSamplerHeap;
    });
    if (known == heaps.end())
        known = heaps.insert(known, {resource.type, resource.isCoherent, isSamplerHeap,
                                     declareView(checker, loc, resource, isSamplerHeap)});
    Expr* index = entry->is(ExprKind::Construct) ? entry->operand(0) : checker.sema.makeMember(loc, entry, 0);
    return asValue(checker,
                   checker.sema.makeIndex(loc, checker.sema.makeVariable(loc, known->variable), index));
}

void bindHeaps(Checker& checker) {
    if (checker.resources.heaps.empty() || checker.module.numbersAllResources)
        return;
    std::unordered_set<int32_t> taken;
    for (const Variable* variable : checker.module.globals)
        if (variable->qualifiers.set <= 0)
            taken.insert(variable->qualifiers.binding);
    int32_t binding = 0;
    for (const Numbering heap : {Numbering::ResourceHeap, Numbering::SamplerHeap, Numbering::CounterHeap}) {
        while (taken.contains(binding))
            ++binding;
        for (Variable* variable : checker.module.globals) {
            if (variable->qualifiers.numbering == heap && variable->qualifiers.binding == Unset) {
                variable->qualifiers.binding = binding;
                taken.insert(binding);
            }
        }
    }
}

} // namespace shale::core::hlsl
