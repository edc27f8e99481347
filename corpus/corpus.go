package corpus

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

//go:embed */*.ll
var builtIn embed.FS

// Corpus is the cases of one folder, as they were when it was opened.
type Corpus struct {
	Dir     string // empty for the built-in one
	Cases   []*Case
	Damaged []Damage
}

// Damage is a file that could not be read as a case.
type Damage struct {
	Path string
	error
}

// Open reads the corpus in a folder, or the built-in one if dir is empty.
func Open(dir string) (*Corpus, error) {
	var files fs.FS = builtIn
	if dir != "" {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("the corpus %s is not a folder; create an empty one, or fill one with corpus init", dir)
		}
		files = os.DirFS(dir)
	}
	c := &Corpus{Dir: dir}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != "." && strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != ".ll":
			return nil
		}
		if err := c.read(files, name); err != nil {
			c.Damaged = append(c.Damaged, Damage{filepath.Join(dir, name), err})
		}
		return nil
	})
	return c, err
}

func (c *Corpus) read(files fs.FS, name string) error {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	each, err := Parse(filepath.Join(c.Dir, name), string(text))
	if err == nil {
		each.Path = name
		c.Cases = append(c.Cases, each)
	}
	return err
}

// Location returns how to refer to a case in a message.
func (c *Corpus) Location(each *Case) string {
	if c.Dir == "" {
		return path.Join("corpus", each.Path)
	}
	return filepath.Join(c.Dir, each.Path)
}

// Knows returns the case that stands for a finding on a release, or nil. A bug that is fixed there stands for
// nothing: the same cause is then a regression, or another fault.
func (c *Corpus) Knows(id Identity, release *llvm.Release) *Case {
	for _, each := range c.Cases {
		if slices.Contains(each.Findings, id) && each.Expects("", release) != verdict.Agree {
			return each
		}
	}
	return nil
}

// Covered returns the coverage points that a component's cases reach.
func (c *Corpus) Covered(component string) map[string]bool {
	points := map[string]bool{}
	for _, each := range c.Cases {
		if each.Component == component {
			for _, point := range each.Covers {
				points[point] = true
			}
		}
	}
	return points
}

// ErrBuiltIn is the error for a change to the built-in corpus.
var ErrBuiltIn = errors.New("the built-in corpus cannot be changed; name a folder with --corpus DIR")

// ErrDuplicate is wrapped by the error for a case that adds nothing.
var ErrDuplicate = errors.New("already in the corpus")

// Add stores a case as COMPONENT/NAME.ll, unless the corpus has its finding, or all that it covers. It is safe
// beside other processes: the folder is locked and read again first.
func (c *Corpus) Add(name string, added *Case) error {
	return c.locked(func() error {
		now, err := Open(c.Dir)
		if err != nil {
			return err
		}
		*c = *now
		if err := c.Refuses(added); err != nil {
			return err
		}
		return c.store(name, added)
	})
}

func (c *Corpus) store(name string, added *Case) error {
	if added.Kind.Verdict().IsBug() {
		added.Since = cmp.Or(added.Since, today())
	}
	added.Path = path.Join(added.Component, name+".ll")
	for n := 2; exists(c.Location(added)); n++ {
		added.Path = path.Join(added.Component, name+"-"+strconv.Itoa(n)+".ll")
	}
	if err := WriteFile(c.Location(added), []byte(added.String())); err != nil {
		return err
	}
	c.Cases = append(c.Cases, added)
	return nil
}

// Refuses returns the ErrDuplicate that Add would.
func (c *Corpus) Refuses(added *Case) error {
	for _, id := range added.Findings {
		for _, known := range c.Cases {
			if slices.Contains(known.Findings, id) && slices.ContainsFunc(added.Bad, func(line string) bool {
				return known.Expects("", &llvm.Release{Major: majorOf(line), Label: line}) != verdict.Agree
			}) {
				return fmt.Errorf("%w as %s", ErrDuplicate, c.Location(known))
			}
		}
	}
	covered := c.Covered(added.Component)
	if len(added.Findings) == 0 && !slices.ContainsFunc(added.Covers, func(point string) bool { return !covered[point] }) {
		return fmt.Errorf("%w: it reaches nothing new", ErrDuplicate)
	}
	return nil
}

// CopyBuiltIn puts into a folder, which it creates, the built-in cases that are not there, and counts them.
func CopyBuiltIn(dir string) (copied int, err error) {
	ours, err := Open("")
	if err != nil || dir == "" {
		return 0, cmp.Or(err, ErrBuiltIn)
	}
	for _, each := range ours.Cases {
		if to := filepath.Join(dir, each.Path); !exists(to) {
			if err := WriteFile(to, []byte(each.Source)); err != nil {
				return copied, err
			}
			copied++
		}
	}
	return copied, nil
}

// Rewrite stores a changed header or body under the case's own name.
func (c *Corpus) Rewrite(changed *Case) error {
	return c.locked(func() error { return WriteFile(c.Location(changed), []byte(changed.String())) })
}

// Remove deletes a case's file.
func (c *Corpus) Remove(removed *Case) error {
	return c.locked(func() error {
		if err := os.Remove(c.Location(removed)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
}

func (c *Corpus) locked(change func() error) error {
	if c.Dir == "" {
		return ErrBuiltIn
	}
	lock := flock.New(c.Dir, flock.SetFlag(os.O_RDONLY))
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("cannot lock the corpus %s: %w", c.Dir, err)
	}
	defer lock.Close()
	return change()
}
