// Def-use links. Most passes only go from uses to definitions, so those that need the way back collect it.
#pragma once

#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"

namespace shale::core::ssa {

class Uses {
public:
    explicit Uses(const Program& program) : program_(program), newest_(program.bound()) { links_.push({}); }

    // Records the function's uses of the values for which isWanted(value) holds.
    template <class IsWanted>
    void collect(const Function& function, IsWanted&& isWanted) {
        program_.forEachInstruction(function, [&](Inst& user) {
            program_.forEachOperand(user, [&](const Inst& value, size_t position) {
                if (isWanted(value))
                    add(value, user, position);
            });
        });
    }

    // The same for the pointers to local variables and into them.
    void collectLocalPointers(const Function& function) {
        program_.forEachInstruction(function, [&](Inst& user) {
            forEachPossiblePointer(program_, user, [&](const Inst& value, size_t position) {
                if (storageOf(program_, value) == spv::StorageClass::Function)
                    add(value, user, position);
            });
        });
    }

    void add(const Inst& value, const Inst& user, size_t position) {
        links_.push({user.id, static_cast<uint32_t>(position), newest_[value.id]});
        newest_[value.id] = static_cast<uint32_t>(links_.size() - 1);
    }

    // Calls visit(user, position), the last use first. Users that have since been removed are passed over.
    template <class Visit>
    void forEach(const Inst& value, Visit&& visit) {
        for (uint32_t link = newest_[value.id]; link != 0; link = links_[link].older) {
            Inst& user = program_[links_[link].user];
            if (!user.is(Op::Nop) && !user.is(Op::Replaced))
                visit(user, size_t{links_[link].position});
        }
    }

    template <class Holds>
    bool all(const Inst& value, Holds&& holds) {
        bool result = true;
        forEach(value, [&](Inst& user, size_t position) { result = result && holds(user, position); });
        return result;
    }

private:
    struct Link {
        Id user;
        uint32_t position;
        uint32_t older;
    };

    const Program& program_;
    IdMap<uint32_t> newest_;
    SmallVector<Link> links_;
};

} // namespace shale::core::ssa
