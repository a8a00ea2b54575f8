import { choice } from "../data/address";
import { catalogue } from "../data/catalogue";
import { type Change, type Edit, lastEditOf } from "../data/last_edit";
import { Signal } from "../data/signal";
import { counted, kindTitle, titleOf } from "../data/words";
import { useSignal } from "./hooks";
import { Link } from "./parts";

const mostInLine = 3;

const noEdit: Edit = { changes: [], uncompared: 0 };
export const lastEdit = new Signal(noEdit);

let compared = catalogue.value.before;
catalogue.listen(() => {
  const { before } = catalogue.value;
  if (before === compared) return;
  compared = before;
  const show = (edit: Edit) => before === compared && lastEdit.set(edit);
  // It fails if a later edit has replaced what this one left.
  lastEditOf(catalogue.value).then(show, () => show({ changes: [], uncompared: before.size }));
});

function ChangeLink({ change }: { change: Change }) {
  return (
    <Link to={{ ...choice({ asset: change.id }), ...(change.area && { tab: "world" }) }}>
      {kindTitle(change.asset.kind)} <b>{titleOf(change.asset, change.id)}</b> {change.words}
    </Link>
  );
}

export function LastEditLine() {
  const { changes, uncompared } = useSignal(lastEdit);
  const more = Math.max(0, changes.length - mostInLine) + uncompared;
  if (changes.length + uncompared === 0) return null;
  return (
    <p class="last-edit" role="status">
      <span>The last edit:</span>
      {changes.slice(0, mostInLine).map((change) => (
        <ChangeLink key={change.id} change={change} />
      ))}
      {more > 0 && <span>and {counted(more, "more asset")}</span>}
      <button onClick={() => lastEdit.set(noEdit)}>Hide</button>
    </p>
  );
}

export function LastEditList() {
  const { changes, uncompared } = useSignal(lastEdit);
  if (changes.length === 0) return null;
  return (
    <section class="links">
      <h3>What the last edit moved</h3>
      <p class="legend">
        <b class="was">where it was</b> <b class="now">where it is</b> <b class="reshaped">ground with other heights</b>
      </p>
      {changes.map((change) => (
        <ChangeLink key={change.id} change={change} />
      ))}
      {uncompared > 0 && <small>And {counted(uncompared, "more asset")}, which are not drawn.</small>}
    </section>
  );
}
