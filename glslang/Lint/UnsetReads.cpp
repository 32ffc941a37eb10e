#include "glslang/Lint/UnsetReads.h"

namespace shale::core {

void UnsetReads::read(const Variable& variable, SourceLoc loc) {
    const auto found = unset_.find(&variable);
    if (found == unset_.end())
        return;
    const size_t outermost = found->second;
    if (outermost < loops_.size() && loops_[outermost].guards != guards_)
        loops_[outermost].doubtful.push_back({&variable, loc});
    else
        blame({&variable, loc});
}

void UnsetReads::leaveLoop() {
    for (const Read& read : loops_.back().doubtful)
        blame(read);
    loops_.pop_back();
    --guards_;
}

void UnsetReads::blame(Read read) {
    if (unset_.erase(read.variable) != 0)
        findings_.push_back({Mistake::ReadBeforeSet, read.loc, read.variable->name});
}

} // namespace shale::core
