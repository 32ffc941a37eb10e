// Finds reads of a local that nothing can have set, from its declaration, reads and writes in source order.
// A later write excuses a read only if one loop holds both, and the loop's first round might skip the read.
#pragma once

#include "glslang/AST/Decl.h"
#include "glslang/Lint/Findings.h"

#include <unordered_map>

namespace shale::core {

class UnsetReads {
public:
    explicit UnsetReads(Findings& findings) : findings_(findings) {}

    void declare(const Variable& variable) { unset_[&variable] = loops_.size(); }
    void write(const Variable& variable) { unset_.erase(&variable); }
    void read(const Variable& variable, SourceLoc loc);

    void enterLoop() { loops_.push_back({++guards_, {}}); }
    void leaveLoop();
    // What lies between these two may be skipped.
    void enterBranch() { ++guards_; }
    void leaveBranch() { --guards_; }
    // So may the rest of the loop, after a 'continue'.
    void skipRestOfLoop() { loops_.back().guards = 0; }

private:
    struct Read {
        const Variable* variable;
        SourceLoc loc;
    };
    struct Loop {
        uint32_t guards; // Where guards_ is still this, every round passes.
        std::vector<Read> doubtful;
    };

    void blame(Read read);

    Findings& findings_;
    std::unordered_map<const Variable*, size_t> unset_; // With the number of loops around the declaration.
    std::vector<Loop> loops_;
    uint32_t guards_ = 0;
};

} // namespace shale::core
