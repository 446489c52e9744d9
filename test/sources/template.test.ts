import { fillTemplate, TemplateTooRich } from '../../src/sources/template';

const DATA = { name: 'My_App', path: { segments: ['apps', 'db'] }, empty: '' };

test.each([
  ['{{ .name }}-{{.path.segments.0}}', 'My_App-apps'],
  ['{{ index .path.segments 1 }}', 'db'],
  ['{{ .name | normalize | quote }}', '"my-app"'],
  ['{{ .empty | default "a|b" }}', 'a|b'],
  ['{{ .name | replace "_" "$&" | trimPrefix "My" }}', '$&App'],
  ['a  {{- .empty -}}  b', 'ab'],
  ['{{ if .name }}a{{ if .empty }}{{ .absent }}{{ end }}{{ else }}b{{ end }}', 'a'],
  ['{{ if .empty }}a{{ else if .path }}b{{ else }}c{{ end }}', 'b'],
  ['{{ if false }}{{ if .name }}a{{ else }}b{{ end }}{{ else }}c{{ end }}', 'c'],
])('%s is %s', (template, text) => expect(fillTemplate(template, DATA)).toBe(text));

test.each([
  '{{ if .absent }}a{{ end }}',
  '{{ if .name }}a',
  '{{ if .empty }}{{ range .path }}{{ end }}{{ end }}',
  '{{ if .name }}a{{ else with .name }}b{{ end }}',
  '{{ .absent }}',
  '{{ printf "%s" .name }}',
  '{{ .path }}',
  '{{ (lower .name) }}',
  '{{ constructor }}',
])('%s is not guessed at', (template) => expect(() => fillTemplate(template, DATA)).toThrow(TemplateTooRich));
