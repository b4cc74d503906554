"""The Streamlit app. Each page is a module with a `render_page(marts)` function, registered in `main.py`."""
