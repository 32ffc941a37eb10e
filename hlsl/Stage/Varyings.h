// Splits what a stage takes or gives into variables: built-ins for system values, and locations for the rest.
#pragma once

#include "hlsl/Stage/Locations.h"

#include <set>

namespace shale::core::hlsl {

struct Placement {
    uint32_t vertices = 0; // The length of each variable's outer array, if it has one.
    QualifierSet flags;
    int32_t stream = Unset;
};

class Varyings {
public:
    // `storage` is Input or Output.
    Varyings(Checker& checker, Stage stage, Storage storage)
        : checker_(checker), stage_(stage), storage_(storage) {}

    // `type` is that of one vertex.
    Split* add(const Declaration& declaration, std::string_view name, const Type* type,
               const Placement& placement = {});
    // What is added next belongs to another function or array of a mesh shader, and may repeat the semantics
    // so far.
    void beginSignature() { semantics_.clear(); }
    // Assigns the locations and packs the clip and cull distances. Nothing can be read or written before.
    void finish();

    // The execution modes that the system values ask for.
    std::vector<spv::ExecutionMode> modes;

private:
    // What a parameter or member says about the values inside it.
    struct Inherited {
        Placement placement;
        Flags<Modifier> modifiers;
        Precision precision = Precision::None;
        SourceLoc loc;
        const SystemValue* system = nullptr;
        std::string_view semantic; // In upper case, without its index.
        int32_t semanticIndex = 0;

        const Name* written = nullptr; // The semantic as the source has it.
        SourceLoc semanticLoc;
        bool isNamedBuiltIn = false; // By vk::builtin.
        bool isInArray = false;
        bool isOutParameter = false;
        bool isOwnFlat = false; // The innermost declaration has 'nointerpolation'.
        bool isDropped = false;
        int32_t location = Unset;
        int32_t index = Unset;
        const Decoration* decorations = nullptr;

        bool isBuiltIn() const { return system && system->builtIn != spv::BuiltIn::Absent; }
    };
    struct Distance {
        Split* leaf;
        Name* name;
        Inherited origin;
    };

    void checkSystemSemantic(const Declaration& declaration, std::string_view stem);
    void inherit(Inherited& inherited, const Declaration& declaration);
    // The first that holds in this stage and direction.
    template <class Row>
    const Row* rowFor(std::span<const Row> rows);
    const SystemValue* findSystem(std::string_view name);
    bool mayBeOrdinary(std::string_view stem);
    void split(Split& node, const std::string& name, Inherited& inherited);
    void splitStruct(Split& node, const std::string& name, Inherited& outer);
    Name* semanticOf(const Inherited& inherited) const;
    void checkLeaf(const Type* type, const std::string& name, const Inherited& inherited);
    Variable* builtInVariable(Name* name, const Type* type, const Inherited& inherited,
                              const Qualifiers& qualifiers);
    Qualifiers qualifiersFor(const Inherited& inherited, const Type* type) const;
    Qualifiers builtInQualifiers(const Inherited& inherited, const Type* type) const;
    Variable* addVariable(Name* name, const Type* type, const Inherited& inherited,
                          const Qualifiers& qualifiers);
    void addBuiltIn(Split& leaf, Name* name, Inherited inherited);
    void addLocated(Split& leaf, Name* name, Inherited& inherited);
    void packDistances(std::vector<Distance>& distances);

    Checker& checker_;
    Stage stage_;
    Storage storage_;
    std::vector<LocatedVarying> located_;
    // A semantic, with the stream and the frequency that it belongs to.
    std::set<std::tuple<const Name*, int32_t, uint64_t>> semantics_;
    std::vector<Variable*> builtIns_;
    std::vector<Distance> clipDistances_;
    std::vector<Distance> cullDistances_;
    int32_t firstFreeLocation_ = 0;
};

} // namespace shale::core::hlsl
