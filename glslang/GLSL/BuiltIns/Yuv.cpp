// GL_EXT_YUV_target's colour space conversions, after ITU-R BT.601 and BT.709. A 'yuvCscStandardEXT' is a
// struct that holds an index into the standards.
#include "glslang/GLSL/BuiltIns/BuiltIns.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

struct Standard {
    char name[20];
    double red; // The weights of red and blue in luma.
    double blue;
    bool isFullRange;
};
constexpr std::array<Standard, 3> Standards{{{"itu_601", 0.299, 0.114, false},
                                             {"itu_601_full_range", 0.299, 0.114, true},
                                             {"itu_709", 0.2126, 0.0722, false}}};

Expr* makeVec3(Unit& unit, SourceLoc loc, double x, double y, double z) {
    const auto number = [&](double value) {
        return unit.sema.makeFilled(loc, unit.types.scalar(Scalar::Float), value);
    };
    return unit.sema.makeComposite(loc, unit.types.vector(Scalar::Float, 3),
                                   std::array{number(x), number(y), number(z)});
}

Expr* convertColor(Unit& unit, SourceLoc loc, Expr* color, const Standard& standard, bool toYuv) {
    Sema& sema = unit.sema;
    const double red = standard.red;
    const double blue = standard.blue;
    const double green = 1 - red - blue;
    // A narrow range keeps luma from 16 to 235 of 255, and chroma from 16 to 240.
    const double luma = standard.isFullRange ? 1 : 219.0 / 255;
    const double chroma = standard.isFullRange ? 1 : 224.0 / 255;
    const double u = chroma / (2 * (1 - blue));
    const double v = chroma / (2 * (1 - red));
    Expr* offset = makeVec3(unit, loc, standard.isFullRange ? 0 : 16.0 / 255, 128.0 / 255, 128.0 / 255);
    const auto times = [&](Expr* vector, const std::array<Expr*, 3>& rows) {
        return sema.makeBinary(loc, Op::Product, vector,
                               sema.makeComposite(loc, unit.types.matrix(Scalar::Float, 3, 3), rows));
    };
    if (toYuv)
        return sema.makeBinary(loc, Op::Add, offset,
                               times(color, {makeVec3(unit, loc, luma * red, luma * green, luma * blue),
                                             makeVec3(unit, loc, -u * red, -u * green, u * (1 - blue)),
                                             makeVec3(unit, loc, v * (1 - red), -v * green, -v * blue)}));
    return times(sema.makeBinary(loc, Op::Subtract, color, offset),
                 {makeVec3(unit, loc, 1 / luma, 0, 1 / v),
                  makeVec3(unit, loc, 1 / luma, -blue / (green * u), -red / (green * v)),
                  makeVec3(unit, loc, 1 / luma, 1 / u, 0)});
}

} // namespace

Expr* useYuvStandard(Unit& unit, SourceLoc loc, const Name* name) {
    const auto found =
        std::ranges::find(Standards, name->text(), [](const Standard& row) { return Text(row.name); });
    if (found == Standards.end() || !unit.isOn(Switch::EXT_YUV_target))
        return nullptr;
    return unit.sema.makeComposite(loc, builtInStruct(unit, Owner::YuvStandard),
                                   std::array{unit.sema.makeInt(loc, found - Standards.begin())});
}

Expr* lowerYuvConversion(Unit& unit, const BuiltInCall& call) {
    Sema& sema = unit.sema;
    const SourceLoc loc = call.loc;
    Steps steps(sema, loc);
    Expr* color = steps.value(call.arguments[0]);
    Expr* chosen = steps.value(sema.makeMember(loc, call.arguments[1], 0));
    Expr* result = nullptr;
    for (size_t i = 0; i < Standards.size(); ++i) {
        Expr* converted = convertColor(unit, loc, color, Standards[i], call.lowering() == Lowering::RgbToYuv);
        Expr* isChosen =
            sema.makeBinary(loc, Op::AllEqual, chosen, sema.makeInt(loc, static_cast<int64_t>(i)));
        result = result ? sema.makeConditional(loc, isChosen, converted, result) : converted;
    }
    return steps.finish(result);
}

} // namespace shale::core::glsl
