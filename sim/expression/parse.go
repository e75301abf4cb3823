package expression

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"petrilab/gridops/util/lists"
	"petrilab/sim/internal/spelling"
)

// The limits of a formula.
const (
	MaxLength  = 100_000 // in characters
	MaxNesting = 1000
)

// words stand for something unless the model has the same name.
var words = map[string]*Expr{
	"time":  Of(Time),
	"pi":    Of(Pi),
	"true":  Numeral(1),
	"false": Numeral(0),
	"inf":   Numeral(math.Inf(1)),
	"never": Numeral(math.Inf(1)),
	"nan":   Numeral(math.NaN()),
}

// operations has each infix by its signs.
var operations = func() map[string]Op {
	all := map[string]Op{"&&": And, "||": Or}
	for op, infix := range infixes {
		all[infix.sign] = op
	}
	return all
}()

// Parse reads a formula. It does not ask whether the names in it exist. Its error says what is wrong, but not in which formula.
//
// The parser of a dish's formulas would not do, as it reserves words such as in and if, which a flask may have as names.
func Parse(text string, scope Scope) (*Expr, error) {
	if n := utf8.RuneCountInString(text); n > MaxLength {
		return nil, fmt.Errorf("a formula can have up to %s characters, not %s", spelling.Grouped(MaxLength), spelling.Grouped(n))
	}
	tokens, err := split(text)
	if err != nil {
		return nil, err
	}
	p := parser{tokens: tokens, scope: scope}
	e := p.formula(ofChoice)
	p.expect("")
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

// A parser climbs precedences. After an error it has no tokens left, and what it makes is of no use.
type parser struct {
	tokens []token
	scope  Scope
	depth  int
	err    error
}

func (p *parser) fail(err error) *Expr {
	if p.err == nil {
		p.err, p.tokens = err, nil
	}
	return Numeral(0)
}

func (p *parser) peek() token {
	if len(p.tokens) == 0 {
		return token{}
	}
	return p.tokens[0]
}

// take passes over the next token if it has this text. The end has none.
func (p *parser) take(text string) bool {
	if p.peek().text != text {
		return false
	}
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return true
}

func (p *parser) expect(text string) {
	if !p.take(text) {
		p.fail(explainSurprise(p.peek(), text))
	}
}

// formula reads on for as long as the operations hold at least so tightly.
func (p *parser) formula(loosest precedence) *Expr {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > MaxNesting {
		return p.fail(fmt.Errorf("the parts of a formula can be nested up to %d deep", MaxNesting))
	}
	left := p.operand()
	for {
		sign := p.peek().text
		op, isInfix := operations[sign]
		if !isInfix || infixes[op].precedence < loosest {
			break
		}
		p.take(sign)
		left = Of(op, left, p.rightOf(op))
	}
	if loosest != ofChoice || !p.take("?") {
		return left
	}
	ifTrue := p.formula(ofChoice)
	p.expect(":")
	return Of(If, left, ifTrue, p.formula(ofChoice))
}

func (p *parser) rightOf(op Op) *Expr {
	if op == Power { // 2^3^2 is 2^(3^2)
		return p.formula(ofPower)
	}
	right := p.formula(infixes[op].precedence + 1)
	if infixes[op].precedence == ofComparison && infixes[operations[p.peek().text]].precedence == ofComparison {
		return p.fail(errors.New("compare two things at a time, as in a < b and b < c"))
	}
	return right
}

func (p *parser) operand() *Expr {
	switch next := p.peek(); {
	case p.take("-"):
		return Of(Negate, p.formula(ofSign))
	case p.take("+"):
		return p.formula(ofSign)
	case p.take("!"):
		return Of(Not, p.formula(ofSign))
	case !p.scope.has("not") && p.take("not"):
		return Of(Not, p.formula(ofNot))
	case p.take("("):
		inner := p.formula(ofChoice)
		p.expect(")")
		return inner
	case next.number != nil:
		p.take(next.text)
		return next.number
	case next.isWord:
		p.take(next.text)
		return p.word(next.text)
	case next.text == "":
		return p.fail(errors.New("the formula ends too soon"))
	default:
		return p.fail(fmt.Errorf("a number or a name is missing before %s", spelling.Quote(next.text)))
	}
}

func (p *parser) word(word string) *Expr {
	if p.take("(") {
		return p.call(word, p.arguments())
	}
	if meaning := words[word]; meaning != nil && !p.scope.has(word) {
		return meaning
	}
	return Named(word)
}

func (p *parser) arguments() []*Expr {
	if p.take(")") {
		return nil
	}
	args := []*Expr{p.formula(ofChoice)}
	for p.take(",") {
		args = append(args, p.formula(ofChoice))
	}
	p.expect(")")
	return args
}

func (p *parser) call(name string, args []*Expr) *Expr {
	isOfOneName := len(args) == 1 && args[0].Op == Name
	switch {
	case words[name] != nil && args == nil:
		return words[name]
	case name == "pow" && len(args) == 2:
		return Of(Power, args...)
	case name == "total" && isOfOneName: // as a dish writes a count
		return args[0]
	case name == "ln":
		name = "log"
	}
	call := Apply(name, args...)
	switch i := slices.IndexFunc(Functions, func(f Function) bool { return f.Name == name }); {
	case i < 0 && (p.scope.has(name) || words[name] != nil):
		return p.fail(fmt.Errorf("%s is no function; to multiply, write %[1]s * (…)", name))
	case i < 0:
		nearest := spelling.Nearest(name, lists.Map(Functions, func(f Function) string { return f.Name }))
		return p.fail(fmt.Errorf("unknown function %s; the nearest is %s, and to multiply, write * before the bracket", spelling.Quote(name), nearest))
	case call.LooksBack() && !isOfOneName:
		return p.fail(fmt.Errorf("%s takes one name, as in %[1]s(I)", name))
	case Functions[i].Args == Several && args == nil:
		return p.fail(fmt.Errorf("%s takes one or more numbers, as in %[1]s(1, a)", name))
	case Functions[i].Args == 1 && len(args) != 1:
		return p.fail(fmt.Errorf("%s takes one number, not %d", name, len(args)))
	case Functions[i].Args == 2 && len(args) != 2:
		return p.fail(fmt.Errorf("%s takes two numbers, as in %[1]s(a, 2)", name))
	}
	return call
}

// explainSurprise is for a token that follows a whole formula, in place of the sign that was wanted.
func explainSurprise(found token, wanted string) error {
	switch lower := strings.ToLower(found.text); {
	case found.text == "" && wanted == ")":
		return errors.New("a bracket is opened and never closed")
	case wanted == ":":
		return errors.New("a choice is written as condition ? a : b")
	case found.text == ")":
		return errors.New("a bracket is closed that was never opened")
	case found.text == ",":
		return errors.New("inside a formula, a decimal number is written with a point, as in 0.5")
	case found.text == "=":
		return errors.New("to ask whether two things are equal, write ==")
	case found.text == "%":
		return errors.New("a formula has no %; what is left of a after dividing by b is written mod(a, b)")
	case lower == "and" || lower == "or":
		return fmt.Errorf("write %s in small letters", lower)
	case found.isWord || found.number != nil || found.text == "(":
		return fmt.Errorf("something is missing before %s; to multiply, write *", spelling.Quote(found.text))
	}
	return fmt.Errorf("%s does not belong in a formula", spelling.Quote(found.text))
}
