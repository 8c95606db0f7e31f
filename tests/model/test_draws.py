from dataclasses import replace

import numpy as np

from slt_gui.core.distributions.catalogue import distribution
from slt_gui.model.document import Document
from slt_gui.model.draws import add_draw, draw_afresh, draw_further, take_draw
from slt_gui.model.holding_out import hold_out


def test_added_points_are_new_even_after_a_test_set_is_discarded():
    source = distribution("diagonal")

    def with_more(document):
        return add_draw(document, draw_further(source, 30, document.seed, (document.sample,)))

    first = take_draw(Document(), draw_afresh(source, 70, seed=0))
    assert with_more(first) == with_more(first)
    reduced = replace(hold_out(with_more(first)), test_sample=None)
    assert len(reduced.sample) == len(first.sample)
    last = with_more(reduced)
    assert last.drawn_iid and len(np.unique(last.sample.points, axis=0)) == 100
