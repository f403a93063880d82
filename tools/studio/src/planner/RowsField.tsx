import { freshName, requireName } from "../model/names";
import {
  changeEachRow,
  changeRows,
  columnsOf,
  renameColumn,
  sharersOf,
  templatePaths,
} from "../model/rows";
import { withKey } from "../model/short-form";
import { rowsOf } from "../model/templates";
import { useProblemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { useFile } from "../store/store";
import { Field, Select } from "../ui/fields";
import { Tool } from "../ui/Panel";
import { TextInput } from "../ui/TextInput";
import { withoutAnchors } from "../yaml/links";
import { parse } from "../yaml/parse";
import * as y from "../yaml/value";

interface Props {
  path: y.Path;
  short?: string;
}

const MAX_ROWS = 200;
const copyOf = (value: y.Value) => withoutAnchors({ key: "", value }).value;

/** A cell may hold a list, in brackets. */
function cellOf(text: string): y.Value {
  const list = text.startsWith("[") && y.get(parse(`cell: ${text}`).root, "cell");
  return list ? y.list(y.textsOf(list).map(y.scalar), "flow") : y.scalar(text);
}

function Table({ path, body }: { path: y.Path; body: y.Value }) {
  const columns = columnsOf(body);
  const rows = rowsOf(body)
    .slice(0, MAX_ROWS)
    .map((row, index) => ({ row, index }));
  const setCell = (index: number, column: string, text: string) =>
    edit((file) =>
      changeEachRow(file, path, (row, i) =>
        i === index ? y.set(row, [column], cellOf(text)) : row,
      ),
    );
  const removeRow = (index: number) =>
    edit((file) => changeRows(file, path, (all) => all.filter((_, i) => i !== index)));
  const removeColumn = (column: string) =>
    edit((file) => changeEachRow(file, path, (row) => y.set(row, [column], undefined)));
  return (
    <div className="rows">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>
                <div className="row">
                  <TextInput
                    label={`Column ${column}`}
                    className="code"
                    value={column}
                    onCommit={(to) => edit((file) => renameColumn(file, path, column, to))}
                  />
                  <Tool
                    label={`Remove the column ${column}`}
                    disabled={columns.length === 1}
                    onClick={() => removeColumn(column)}
                  >
                    ×
                  </Tool>
                </div>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ row, index }) => (
            <tr key={index}>
              {columns.map((column) => (
                <td key={column}>
                  <TextInput
                    label={`${column} of row ${index + 1}`}
                    className="code"
                    value={y.show(y.get(row, column))}
                    stays
                    onCommit={(text) => setCell(index, column, text)}
                  />
                </td>
              ))}
              <td>
                <Tool
                  label={`Remove row ${index + 1}`}
                  disabled={rows.length === 1}
                  onClick={() => removeRow(index)}
                >
                  ×
                </Tool>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {rowsOf(body).length > MAX_ROWS && (
        <p className="hint">and {rowsOf(body).length - MAX_ROWS} more</p>
      )}
    </div>
  );
}

/** A copy of the last row, under a name of its own. */
function addRow(rows: readonly y.Entry[]): y.Entry[] {
  const last = rows.at(-1)?.value ?? y.map([], "flow");
  const first = y.pairsOf(last)[0]?.key ?? "item";
  const name = freshName(
    y.textOf(y.get(last, first)),
    rows.map((it) => y.textOf(y.get(it.value, first))),
  );
  return [...rows, { key: "", value: y.set(copyOf(last), [first], y.scalar(name)) }];
}

/** What makes a declaration a template. */
export function RowsField({ path, short }: Props) {
  const file = useFile();
  const body = y.get(file, ...path) ?? y.nothing;
  const hasRows = !y.isEmpty(y.get(body, "for"));
  const sharers = sharersOf(file, path).filter(
    ([section, key]) => section !== path[0] || key !== path[1],
  );
  const tables = new Map(
    templatePaths(file).map((it) => [columnsOf(y.get(file, ...it) ?? y.nothing).join(", "), it]),
  );
  const setRows = (rows?: y.Value) => edit((now) => withKey(now, path, "for", rows, short));
  const addColumn = (column: string) =>
    edit((now) => {
      requireName(column, columnsOf(body));
      if (hasRows) return changeEachRow(now, path, (row) => y.set(row, [column], y.scalar("1")));
      return withKey(
        now,
        path,
        "for",
        y.list([y.map([[column, y.scalar("first")]], "flow")]),
        short,
      );
    });
  const note = hasRows
    ? `$${columnsOf(body)[0]} stands for a row's value, in the name and in every field.`
    : "With rows, it stands for one declaration a row, as for the buildings of a shop.";
  return (
    <Field name="for" note={note} problems={useProblemsUnder([...path, "for"])}>
      <div className="list-input">
        {hasRows && <Table path={path} body={body} />}
        <div className="row">
          <TextInput
            label="Add a column"
            placeholder="add a column…"
            className="code"
            value=""
            stays
            onCommit={addColumn}
          />
          {hasRows && (
            <>
              <Tool label="Add a row" onClick={() => edit((now) => changeRows(now, path, addRow))}>
                + row
              </Tool>
              <Tool label="Remove all rows" onClick={() => setRows()}>
                no rows
              </Tool>
            </>
          )}
        </div>
        {!hasRows && tables.size > 0 && (
          <Select
            label="Use the rows of"
            value=""
            none="or use a table that there is…"
            options={[...tables.keys()]}
            onCommit={(columns) =>
              setRows(copyOf(y.get(file, ...(tables.get(columns) ?? []), "for") ?? y.nothing))
            }
          />
        )}
        {sharers.length > 0 && (
          <p className="hint">
            An edit of these rows also holds for {sharers.map(([, key]) => key).join(", ")}.
          </p>
        )}
      </div>
    </Field>
  );
}
