package portable

import "math"

// Atan returns the angle whose tangent is x. It halves the angle twice, and then sums the Taylor series.
func Atan(x float64) float64 {
	if math.Abs(x) > 1 {
		return math.Copysign(math.Pi/2, x) - Atan(1/x)
	}
	for range 2 {
		x /= 1 + math.Sqrt(1+float64(x*x))
	}
	square, sum := float64(x*x), 0.0
	for n := 25.0; n > 0; n -= 2 {
		sum = 1/n - float64(sum*square)
	}
	return float64(4 * x * sum)
}

// Asin returns the angle whose sine is x.
func Asin(x float64) float64 { return Atan(x / math.Sqrt((1-x)*(1+x))) }

// Acos returns the angle whose cosine is x.
func Acos(x float64) float64 { return float64(2 * Atan(math.Sqrt((1-x)/(1+x)))) }

// Above flat, e^-x is lost beside e^x. Above vast, 1 is lost beside x².
const (
	flat = 20
	vast = 1 << 28
)

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	if math.Abs(x) > flat {
		return math.Copysign(Cosh(x), x)
	}
	e := expm1(math.Abs(x))
	return math.Copysign((e+e/(e+1))/2, x)
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	e := Exp(math.Abs(x))
	return (e + 1/e) / 2
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	e := expm1(float64(2 * min(math.Abs(x), flat)))
	return math.Copysign(e/(e+2), x)
}

// Asinh is the inverse of [Sinh].
func Asinh(x float64) float64 {
	size := math.Abs(x)
	if size > vast {
		return math.Copysign(Log(size)+math.Ln2, x)
	}
	square := float64(x * x)
	return math.Copysign(log1p(size+square/(1+math.Sqrt(1+square))), x)
}

// Acosh is the inverse of [Cosh].
func Acosh(x float64) float64 {
	switch {
	case x < 1:
		return math.NaN()
	case x > vast:
		return Log(x) + math.Ln2
	}
	return log1p(x - 1 + math.Sqrt((x-1)*(x+1)))
}

// Atanh is the inverse of [Tanh].
func Atanh(x float64) float64 {
	size := math.Abs(x)
	return math.Copysign(log1p(2*size/(1-size))/2, x)
}

// expm1 is e^x − 1, and log1p is ln(1 + x). Both stay accurate near 0 by Kahan's method, which cancels the error of rounding.
func expm1(x float64) float64 {
	e := Exp(x)
	if e == 1 {
		return x
	}
	return (e - 1) * x / Log(e)
}

func log1p(x float64) float64 {
	sum := 1 + x
	if sum == 1 || math.IsInf(x, 1) {
		return x
	}
	return Log(sum) * x / (sum - 1)
}

// Factorial returns x!, or NaN unless x is a whole number from 0 up.
func Factorial(x float64) float64 {
	const firstInfinite = 171
	if x < 0 || x != math.Trunc(x) {
		return math.NaN()
	}
	product := 1.0
	for n := 2.0; n <= min(x, firstInfinite); n++ {
		product *= n
	}
	return product
}
