// Writes an overlay in which every statement of the given modules reports that it ran.
//
// Go's own coverage is one profile a process, and a process for each test takes many times as long as the suite.
// usage: go run go_instrument.go OUT COUNTERS_FILE MODULE_PATH MODULE_FOLDER...
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"sort"
	"strings"
)

// Patterns such as ./... pass over a name that starts with an underscore.
const countersFolder = "_codelore"

type edit struct {
	start, end int
	text       string
}

var (
	files = []string{}
	// For each statement: its file, its first line and its last.
	statements = [][3]int{}
)

func main() {
	out, countersFile, modulePath, folders := os.Args[1], os.Args[2], os.Args[3], os.Args[4:]
	overlay := map[string]string{}
	replace := func(path, text string) {
		overlay[path] = filepath.Join(out, fmt.Sprintf("%d.go", len(overlay)))
		check(os.WriteFile(overlay[path], []byte(text), 0o600))
	}
	for _, folder := range folders {
		for _, path := range goFiles(folder) {
			if text := instrument(path, modulePath+"/"+countersFolder); text != "" {
				replace(path, text)
			}
		}
	}
	counters, err := os.ReadFile(countersFile)
	check(err)
	sized := strings.Replace(string(counters), "size = 0", fmt.Sprint("size = ", len(statements)+1), 1)
	replace(filepath.Join(folders[0], countersFolder, "counters.go"), sized)
	writeJSON(filepath.Join(out, "overlay.json"), map[string]any{"Replace": overlay})
	writeJSON(filepath.Join(out, "statements.json"), map[string]any{"files": files, "statements": statements})
}

func goFiles(module string) (paths []string) {
	filepath.WalkDir(module, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == module {
			return nil
		}
		name := entry.Name()
		if entry.IsDir() {
			_, noModule := os.Stat(filepath.Join(path, "go.mod"))
			if noModule == nil || name == "vendor" || name == "testdata" || name == "node_modules" || name[0] == '.' {
				return filepath.SkipDir
			}
		} else if strings.HasSuffix(name, ".go") {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// instrument keeps every line in its place. It returns "" for a file that is best left alone.
func instrument(path, counters string) string {
	source, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, parser.SkipObjectResolution)
	if err != nil {
		return ""
	}
	at := func(position token.Pos) token.Position { return positions.PositionFor(position, false) }
	var edits []edit
	insert := func(position token.Pos, text string) {
		edits = append(edits, edit{at(position).Offset, at(position).Offset, text})
	}

	for _, declaration := range file.Decls {
		function, _ := declaration.(*ast.FuncDecl)
		parameter := testParameter(path, function)
		if parameter == nil {
			continue
		}
		if len(parameter.Names) == 0 {
			insert(parameter.Pos(), "_t ")
		} else if parameter.Names[0].Name == "_" {
			insert(parameter.Names[0].End(), "t")
		}
		t := "_t"
		if len(parameter.Names) > 0 && parameter.Names[0].Name != "_" {
			t = parameter.Names[0].Name
		}
		insert(function.Body.Lbrace+1, fmt.Sprintf("_codelore.Start(%s, %q, %d);", t, function.Name.Name, len(files)))
		// Tests that overlap would be credited with each other's statements, so `t.Parallel()` is left uncalled.
		for _, statement := range function.Body.List {
			start, end := at(statement.Pos()).Offset, at(statement.End()).Offset
			if string(source[start:end]) == t+".Parallel()" {
				edits = append(edits, edit{start + len(t), end, ".Name()"})
			}
		}
	}

	ast.Inspect(file, func(node ast.Node) bool {
		for _, statement := range statementsOf(node) {
			if end := headEnd(statement); end.IsValid() {
				insert(statement.Pos(), fmt.Sprintf("_codelore.Hit(%d);", len(statements)))
				statements = append(statements, [3]int{len(files), at(statement.Pos()).Line, at(end).Line})
			}
		}
		return true
	})
	if len(edits) == 0 {
		return ""
	}
	files = append(files, path)
	insert(file.Name.End(), fmt.Sprintf(";import _codelore %q", counters))
	return apply(source, edits)
}

func testParameter(path string, function *ast.FuncDecl) *ast.Field {
	if function == nil || function.Recv != nil || function.Body == nil || !strings.HasSuffix(path, "_test.go") {
		return nil
	}
	if !strings.HasPrefix(function.Name.Name, "Test") || function.Type.Params.NumFields() != 1 {
		return nil
	}
	parameter := function.Type.Params.List[0]
	if pointer, ok := parameter.Type.(*ast.StarExpr); ok {
		if name, ok := pointer.X.(*ast.SelectorExpr); ok && name.Sel.Name == "T" {
			return parameter
		}
	}
	return nil
}

func statementsOf(node ast.Node) []ast.Stmt {
	switch node := node.(type) {
	case *ast.BlockStmt:
		return node.List
	case *ast.CaseClause:
		return node.Body
	case *ast.CommClause:
		return node.Body
	}
	return nil
}

// headEnd is where a statement ends or its first inner block begins. Nothing may be put before a clause, which has none.
func headEnd(statement ast.Stmt) token.Pos {
	switch statement.(type) {
	case *ast.CaseClause, *ast.CommClause, *ast.EmptyStmt:
		return token.NoPos
	}
	end := statement.End()
	ast.Inspect(statement, func(node ast.Node) bool {
		if block, ok := node.(*ast.BlockStmt); ok && block.Lbrace < end {
			end = block.Lbrace
		}
		return node != nil && node.Pos() < end
	})
	return end
}

func apply(source []byte, edits []edit) string {
	sort.SliceStable(edits, func(a, b int) bool { return edits[a].start < edits[b].start })
	var text strings.Builder
	done := 0
	for _, edit := range edits {
		text.Write(source[done:edit.start])
		text.WriteString(edit.text)
		done = edit.end
	}
	text.Write(source[done:])
	return text.String()
}

func writeJSON(path string, value any) {
	bytes, err := json.Marshal(value)
	check(err)
	check(os.WriteFile(path, bytes, 0o600))
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
