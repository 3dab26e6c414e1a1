"""What the app is measured against: a slider with four precomputed charts, and a button."""

from typing import Any

import streamlit as st


@st.cache_resource
def figures(value: int) -> list[Any]:
    import plotly.graph_objects as go

    heights = [[(bar * value + chart) % 17 for bar in range(25)] for chart in range(4)]
    return [go.Figure(go.Bar(y=each), layout={"height": 250, "meta": value}) for each in heights]


st.title("Bare")
if "button" in st.query_params:
    st.session_state.presses = st.session_state.get("presses", 0) + st.button("Step")
    st.markdown(f"Pressed {st.session_state.presses}")
else:
    for each in range(1, 31) if "warm" in st.query_params else ():
        figures(each)
    value = st.sidebar.slider("Value", 1, 30, 2)
    grid = st.grid(2)
    for number, figure in enumerate(figures(value)):
        grid.plotly_chart(figure, key=f"chart{number}")
