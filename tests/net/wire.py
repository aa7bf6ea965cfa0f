"""Anything that MessagePack can carry."""

from datetime import UTC

from hypothesis import strategies as st
from msgspec.msgpack import Ext

values = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        st.integers(-(2**63), 2**64 - 1),
        st.floats(),
        st.text(),
        st.binary(),
        st.datetimes(timezones=st.just(UTC)),
        st.builds(Ext, st.integers(0, 127), st.binary()),
    ),
    lambda inner: (
        st.lists(inner, max_size=8) | st.dictionaries(st.text() | st.integers(0, 9), inner, max_size=3)
    ),
    max_leaves=12,
)
