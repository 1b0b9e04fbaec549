// Package tui is the review screen: keys and drawing. What a key does to the world is a call to the
// [workflow.Session]. It is the only package that imports Bubble Tea.
package tui

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"plansift/workflow"
)

// Options are what the screen works on.
type Options struct {
	Session *workflow.Session
	// Applying is set if the user came to apply. A plan that cannot be applied is then refused before any review.
	Applying bool
	// Copy uses the system's clipboard. If it fails, the screen falls back to the terminal's.
	Copy func(text string) error
	Now  func() time.Time
}

// Run shows the screen until the user quits or ctx ends. It returns once the terminal is restored
// and all that it started has stopped.
func Run(ctx context.Context, options Options) error {
	a := newApp(ctx, options)
	// Lip Gloss has found the terminal's colours as it started, which under tmux takes a process.
	colours := lipgloss.Writer.Profile
	if os.Getenv("NO_COLOR") != "" {
		colours = colorprofile.ASCII
	}
	_, err := tea.NewProgram(a,
		tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFPS(120), tea.WithColorProfile(colours)).Run()
	if errors.Is(err, tea.ErrProgramKilled) && ctx.Err() != nil {
		err = ctx.Err()
	}
	stopped := a.stopJob()
	<-a.marks.saved
	return cmp.Or(a.failure, err, stopped)
}
