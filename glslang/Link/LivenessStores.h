// Follows control flow backwards to find which stored values can still be read.
#pragma once

#include "glslang/AST/Context.h"
#include "glslang/AST/Walk.h"
#include "glslang/Link/LivenessFields.h"

#include <array>
#include <unordered_map>

namespace shale::core::effects {

// It follows only locals and statics that are assigned and have at most 64 scalars, and only as many as fit
// a set of fixed size, which keeps it linear. Anything else counts as read.
class StoreFlow {
public:
    StoreFlow(const Context& context, FieldNumbering& fields)
        : fields_(fields), slots_(context.variableCount), staticsRead_(context.functionCount) {}

    // The functions that it calls have been analysed.
    void analyse(const Function& function);

    // The fields of what an assignment or declaration stores, or a parameter is given, that may be read.
    FieldMask readAfter(const Expr& store) const;
    FieldMask readOnEntry(const Variable& parameter) const { return slots_[parameter.id].fieldsOnEntry; }

private:
    // A bit for each scalar: first the statics, then the locals of the function at hand.
    struct Scalars {
        static constexpr uint8_t StaticWords = 8;
        static constexpr uint8_t Words = 16;
        std::array<uint64_t, Words> words{};

        void add(const Scalars& other);
    };
    struct Slot {
        bool isPlaced = false;
        uint8_t word = 0;
        uint64_t bits = 0; // None if the variable is not followed.
        uint64_t scalarsOnEntry = UINT64_MAX;
        FieldMask fieldsOnEntry = AllFields;
    };
    // The scalars that an access may reach. If it is exact it reaches them all.
    struct Part {
        uint8_t word = 0;
        uint64_t bits = 0;
        bool isExact = false;
    };

    Part partOf(const Variable& variable);
    Part partOf(const Expr* access);
    FieldMask fieldsAmong(const Type* type, uint64_t scalars);

    void passChain(const Stmt* first);
    void pass(const Stmt* statement);
    void passBranches(const Stmt* statement);
    void passLoop(const LoopStmt& loop);
    void passSwitch(const SwitchStmt& choice);
    void passValue(Expr* expr, bool isUsed);
    void passStore(const Expr& store, Part target, Expr* value, bool isUsed);
    void passCall(Expr& call);

    void read(Expr* expr);
    void read(Part part);
    void readStatics(const Scalars& statics);
    void readIndices(const Expr* access);

    FieldNumbering& fields_;
    TreeWalker walker_;
    std::vector<Slot> slots_;          // By variable id.
    std::vector<Scalars> staticsRead_; // By function id.
    std::unordered_map<const Expr*, FieldMask> partlyUnread_;
    std::vector<const Stmt*> pending_;
    uint32_t nextStatic_ = 0;
    uint32_t nextLocal_ = 0;

    Scalars* reads_ = nullptr; // The entry in staticsRead_ of the function at hand.
    // What may be read from here on, and from where each kind of jump leads.
    Scalars live_;
    Scalars atReturn_;
    const Scalars* atBreak_ = nullptr;
    const Scalars* inLoop_ = nullptr;
    Scalars* atLabels_ = nullptr;
};

} // namespace shale::core::effects
