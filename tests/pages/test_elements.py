"""Controls and components, when runs are cut short or come back to what they showed before."""

import json

from streamlit.testing.v1 import AppTest


def replaced_control():
    import streamlit as st

    from pages.ui.widgets.owned import catch_up, control

    def slider(*arguments, **options):
        st.slider(*arguments, **options)
        if st.session_state.pop("cut short", False):
            st.rerun()

    control("size", st.session_state.get("chosen", 1), lambda new: st.session_state.update(chosen=new), slider, "Size")
    catch_up()


def test_a_control_works_after_the_run_that_replaced_it_is_cut_short():
    app = AppTest.from_function(replaced_control, default_timeout=60).run()
    app.session_state["chosen"], app.session_state["cut short"] = 5, True
    assert not app.run().exception
    assert app.slider[0].value == 5
    assert not app.slider[0].set_value(7).run().exception
    assert app.session_state["chosen"] == 7


def copy_button():
    import streamlit as st

    from pages.ui.widgets.copying import copy_button

    if link := st.session_state["link"]:
        copy_button(link)


def test_a_component_that_comes_back_is_new_to_the_browser_and_one_that_stays_is_not():
    app = AppTest.from_function(copy_button, default_timeout=60)

    def stamps(link):
        app.session_state["link"] = link
        return [json.loads(each.proto.json)[0]["stamp"] for each in app.run().get("bidi_component")]

    [first], [same], [other], [back], [], [again] = map(stamps, ["a", "a", "b", "a", "", "a"])
    assert first == same
    assert len({first, other, back, again}) == 4
