#ifndef GOAP_WORLDSTATE_SRC_NUMBERS_CURVE_FUNCTIONS_H_
#define GOAP_WORLDSTATE_SRC_NUMBERS_CURVE_FUNCTIONS_H_

namespace goap::internal::inline worldstate {

// The share of `width` that `gone` covers. It rises with the one and falls with the other.
inline double Ramp(double gone, double width) {
  return gone >= width ? 1 : gone <= 0 ? 0 : gone / width;
}

// 1 / (1 + e^-x), within 1e-14.
double Sigmoid(double x);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_SRC_NUMBERS_CURVE_FUNCTIONS_H_
