// The module's variables. Each is declared when it is first asked for, and each function records those that
// it uses, for the interfaces of the entry points.
#pragma once

#include "SPIRV/GlslangToSpv/Place.h"

#include <map>
#include <tuple>

namespace shale::core::spirv {

struct FunctionInstance;

bool isInHeap(const Variable& variable);
// Whether the variable is an array of arrays that Vulkan wants as one array.
bool hasNestedDescriptors(const Variable& variable, const Target& target);

struct Global {
    Id id = 0;
    spv::StorageClass storage{};
    const Variable* variable = nullptr; // Null for a heap or a table of constants.
    const FunctionInstance* lastUser = nullptr;
    uint32_t listedBy = 0; // The last entry point that put it in its interface.
};

class Globals {
public:
    explicit Globals(ModuleEmitter& emitter);

    // `user` is null outside functions.
    Place placeOf(Variable& variable, FunctionInstance* user);
    // The same buffer, seen as one of another type.
    Place viewOf(Place buffer, const Type* type, FunctionInstance& user);
    // A Private variable that holds the constant, so that it can be indexed.
    Id tableOf(Id constant, FunctionInstance& user);
    Id heapOf(spv::BuiltIn which, FunctionInstance& user);
    bool namesCounter(const Variable& buffer) const;
    void noteUse(Id id, FunctionInstance& user);

    Global& find(Id id);
    std::span<Global> all() { return globals_; }

private:
    struct View {
        Id buffer;
        Id type;
        Id variable;
    };

    const Place*& slotOf(const Variable& variable);
    const Place& declareGlobal(Variable& variable, FunctionInstance* user);
    Id addGlobal(spv::StorageClass storage, Id pointee, Id initializer, const Variable* variable);
    spv::StorageClass storageClassOf(const Variable& variable) const;
    Form formOf(const Variable& variable) const;
    const Type* flattened(const Type* array);
    void decorateGlobal(const Variable& variable, const Place& place, FunctionInstance* user);
    void decorateTransformFeedback(const Variable& variable, Id id);
    void decorateResource(const Variable& variable, const Place& place, FunctionInstance* user);

    ModuleEmitter& emitter_;
    Builder& builder_;
    std::vector<const Place*> places_; // By variable id.
    std::vector<Global> globals_;      // In order of id.
    std::vector<Id> constantTables_;   // By the constant's id.
    std::vector<View> views_;
    // In place of places_: by variable id, storage class, Flat and Volatile.
    std::map<std::tuple<uint32_t, spv::StorageClass, bool, bool>, const Place*> libraryPlaces_;
    std::array<Id, 2> heaps_{}; // Of resources and of samplers.
};

} // namespace shale::core::spirv
