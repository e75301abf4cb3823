package look

import "slices"

// Options are what a [Choice] offers.
type Options[T any] struct {
	labels []string
	values []T
}

// OptionsOf returns an option for each value.
func OptionsOf[T any](values []T, label func(T) string) (options Options[T]) {
	for _, value := range values {
		options.Add(label(value), value)
	}
	return options
}

// Add appends an option.
func (o *Options[T]) Add(label string, value T) {
	o.labels = append(o.labels, label)
	o.values = append(o.values, value)
}

// Choice is a drop-down list whose labels stand for values.
type Choice[T any] struct {
	Select
	values []T
}

// NewChoice returns an empty list.
func NewChoice[T any](changed func(T)) *Choice[T] {
	c := &Choice[T]{}
	c.OnChanged = func(string) { changed(c.Value()) }
	c.PlaceHolder = " "
	c.ExtendBaseWidget(c)
	return c
}

// List changes the options, and leaves alone the label on show.
func (c *Choice[T]) List(options Options[T]) {
	c.Options = options.labels
	c.values = options.values
}

// Offer is [Select.Offer] for options with values.
func (c *Choice[T]) Offer(options Options[T]) {
	c.values = options.values
	c.Select.Offer(options.labels...)
}

// Value returns that of the chosen option, or the zero value if there is none.
func (c *Choice[T]) Value() (value T) {
	if i := c.SelectedIndex(); i >= 0 {
		return c.values[i]
	}
	return value
}

// SetValue chooses the option that has a value, if there is one, without reporting it.
func SetValue[T comparable](c *Choice[T], value T) {
	if i := slices.Index(c.values, value); i >= 0 {
		c.SetQuietly(c.Options[i])
	}
}
