#ifndef GOAP_FUZZY_H_
#define GOAP_FUZZY_H_

#include "goap/expr.h"

// Response curves and fuzzy logic. Each gives a real from 0 to 1, and is an expression like any
// other, so it can stand in a priority, a cost, a condition or a tree's score:
//
//   FuzzyAnd(Falling(health, 20, 50), FuzzyNot(in_cover))
//
// Corners are listed from left to right and may be expressions. Two that coincide make a step,
// which is 1 at the corner itself. Curves may be nested four deep.

namespace goap {

// 0 up to `from`, and 1 from `to` on.
Expr Rising(const Expr& x, const Expr& from, const Expr& to);
// 1 up to `from`, and 0 from `to` on.
Expr Falling(const Expr& x, const Expr& from, const Expr& to);
Expr Triangle(const Expr& x, const Expr& from, const Expr& peak, const Expr& to);
Expr Trapezoid(const Expr& x, const Expr& from, const Expr& top_from, const Expr& top_to,
               const Expr& to);
// 1 / (1 + e^(-steepness * (x - midpoint))), with the same bits on every platform.
Expr Logistic(const Expr& x, const Expr& midpoint, const Expr& steepness);

// How true something is: 0 or 1 for a condition, and a number held within those two.
Expr Degree(Expr a);
// The lesser degree, the greater, and 1 less the degree. They take conditions and numbers alike.
Expr FuzzyAnd(Expr a, Expr b);
Expr FuzzyOr(Expr a, Expr b);
Expr FuzzyNot(Expr a);

}  // namespace goap

#endif  // GOAP_FUZZY_H_
