"""The papers' equations for one example, in plain NumPy, sharing no code with the package.

`e` is the sentence's word vectors, one row a word, and e[start:end] are the aspect's.
"""

import numpy as np


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softmax(x):
    return np.exp(x) / np.exp(x).sum()


def classify(w, feature):
    return w["classifier.weight"] @ feature + w["classifier.bias"]


def memnet(w, e, start, end, variant, hops):
    """Tang, Qin and Liu 2016, sections 3.2 to 3.4: the logits, and attention [hop, word]."""
    n, d = e.shape
    context = [i for i in range(n) if not start <= i < end]

    def memory(i, k):
        distance = min(abs(i - j) for j in range(start, end))
        if variant == "memnet":
            return e[i]
        if variant == "memnet_loc1":  # equations 4 and 5
            return e[i] * ((1 - distance / n) - (k / d) * (1 - 2 * distance / n))
        if variant == "memnet_loc2":  # equation 6
            return e[i] * (1 - distance / n)
        v = w["location.weight"][min(distance, len(w["location.weight"])) - 1]
        if variant == "memnet_loc3":  # equation 7
            return e[i] + v
        return e[i] * (sigmoid(v) if variant == "memnet_loc4" else v)  # equation 8

    v, attention = e[start:end].mean(axis=0), np.zeros((hops, n))
    for k in range(1, hops + 1):
        m = [memory(i, k) for i in context]
        g = [np.tanh(w["attention.weight"][0] @ [*m_i, *v] + w["attention.bias"][0]) for m_i in m]
        attention[k - 1, context] = alpha = softmax(np.array(g))  # equations 2 and 3
        vec = sum(alpha_i * m_i for alpha_i, m_i in zip(alpha, m, strict=True))  # equation 1
        v = vec + w["linear.weight"] @ v + w["linear.bias"]
    return classify(w, v), attention


def context_avg(w, e, start, end):
    """Section 4.2: the context's average, added to the aspect's vector."""
    context = [*e[:start], *e[end:]]
    return classify(w, (np.mean(context, axis=0) if context else 0) + e[start:end].mean(axis=0))


def hidden_vectors(w, side, words):
    """An LSTM with a forget gate and no peepholes, its gates stacked in torch's order."""
    of_word, of_state = w[f"sides.{side}.weight_ih_l0"], w[f"sides.{side}.weight_hh_l0"]
    bias = w[f"sides.{side}.bias_ih_l0"] + w[f"sides.{side}.bias_hh_l0"]
    h = c = np.zeros(of_state.shape[1])
    states = []
    for x in words:
        i, f, g, o = np.split(of_word @ x + of_state @ h + bias, 4)
        c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
        h = sigmoid(o) * np.tanh(c)
        states.append(h)
    return np.array(states)


def lstm(w, e, start, end):
    return classify(w, hidden_vectors(w, 0, e)[-1])


def towards_the_aspect(w, e, start, end):
    return hidden_vectors(w, 0, e[:end]), hidden_vectors(w, 1, e[start:][::-1])


def tdlstm(w, e, start, end):
    left, right = towards_the_aspect(w, e, start, end)
    return classify(w, np.concatenate([left[-1], right[-1]]))


def tdlstm_att(w, e, start, end):
    """With the additive attention of Bahdanau et al. 2015: the logits, and each word's weight."""
    query = w["of_aspect.weight"] @ e[start:end].mean(axis=0) + w["of_state.bias"]
    sides = towards_the_aspect(w, e, start, end)
    left, right = (
        softmax([w["score.weight"][0] @ np.tanh(w["of_state.weight"] @ h + query) for h in side])
        for side in sides
    )
    attention = np.zeros(len(e))
    attention[:end] += left / 2
    attention[start:] += right[::-1] / 2
    return classify(w, np.concatenate([left @ sides[0], right @ sides[1]])), attention


def cnn(w, e, widths, is_wide, stride):
    """Abdulnabi and Altun 2016, sections III.A and IV."""
    biases, features = iter(w["bias"]), []
    for r, kernels in zip(widths, np.split(w["filters"], np.cumsum(widths)[:-1]), strict=True):
        zeros = (r - 1, r - 1) if is_wide else (0, max(0, r - len(e)))
        m = np.pad(e, (zeros, (0, 0)))
        for kernel in kernels.transpose(1, 0, 2):  # [R, D]
            b = next(biases)
            o = [(kernel * m[i : i + r]).sum() for i in range(0, len(m) - r + 1, stride)]
            features.append(max(max(0, o_i + b) for o_i in o))
    return classify(w, np.array(features))


def cross_entropy(logits, target):
    return -np.log(softmax(logits)[target])


def numerical_gradient(loss, w, step=1e-6):
    """Central differences of `loss(w)`."""
    w = {name: value.astype(np.float64) for name, value in w.items()}
    gradient = {name: np.zeros_like(value) for name, value in w.items()}
    for name, value in w.items():
        for at in np.ndindex(value.shape):
            value[at] += step
            above = loss(w)
            value[at] -= 2 * step
            gradient[name][at] = (above - loss(w)) / (2 * step)
            value[at] += step
    return gradient
