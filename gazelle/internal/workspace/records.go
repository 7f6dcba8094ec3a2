package workspace

import (
	"fmt"
	"io/fs"
	"path"

	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// readRecords finds each hip_build.json, and gives it the folders that its builds speak for. A record further down
// has the last word on its own.
func (w *Workspace) readRecords() {
	t := w.Tree
	speakers := map[string]*tree.Record{}
	for _, dir := range t.Dirs {
		name := path.Join(dir.Path, record.Name)
		if t.File(name) != nil && !dir.Data && dir.Vendored == nil && dir.Settings.Sources == settings.AllSources {
			r, err := readRecord(t.FS, name)
			if err != nil {
				w.errs = append(w.errs, fmt.Errorf("%s: %w", name, err))
				continue
			}
			t.Records, dir.HasRecord = append(t.Records, &tree.Record{Record: r, Dir: dir}), true
			markRecorded(t, t.Records[len(t.Records)-1])
			for _, name := range r.Unasked {
				speakers[path.Join(dir.Path, name)] = nil
			}
			for _, b := range r.Builds {
				speakers[path.Join(dir.Path, b.Dir)] = t.Records[len(t.Records)-1]
			}
		}
		if speaker, told := speakers[path.Clean(dir.Path)]; told || dir.Parent == nil {
			dir.Record = speaker
		} else {
			dir.Record = dir.Parent.Record
		}
	}
}

func markRecorded(t *tree.Tree, r *tree.Record) {
	for _, target := range r.Targets {
		for _, compile := range target.Compiles {
			for _, name := range compile.Sources {
				if f := t.File(r.Path(name)); f != nil {
					f.Recorded = true
				}
			}
		}
	}
}

func readRecord(files fs.FS, name string) (*record.Record, error) {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	return record.Parse(text)
}
